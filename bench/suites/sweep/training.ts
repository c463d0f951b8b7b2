import { startNodeBackend } from "../../../node/backend.ts";
import { readModel } from "../../../node/models.ts";
import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { POLICY_PROBLEM_NAMES } from "../../../shared/problems/index.ts";
import { sizeOf } from "../../../shared/solve/learned.ts";
import { Learner, type Schedule, STEPS_PER_ROUND } from "../../../trainer/policy/learner.ts";
import { generatedSource } from "../../../trainer/policy/source.ts";
import { labelGeneratedRun, TRAINING_SIZES } from "../../../trainer/selector/runs.ts";
import { type Cell, table } from "../../support/table.ts";
import type { Clock } from "./clock.ts";

const IMITATING: Schedule = { learningRate: 1e-4, epsilon: 0, demonstrations: 1, qLearning: false };
const Q_LEARNING: Schedule = { learningRate: 1e-4, epsilon: 0.05, demonstrations: 0, qLearning: true };

export async function timeTraining(clock: Clock): Promise<string> {
  await startNodeBackend();
  const steps: Cell[][] = [];
  for (const problem of POLICY_PROBLEM_NAMES) {
    const model = await readModel(problem);
    const learner = new Learner({ source: generatedSource(problem), size: sizeOf(model), seed: 0 });
    const round = (schedule: Schedule) => clock(() => learner.trainRound(model.parameters, schedule));
    steps.push([
      problem,
      (await round(IMITATING)) / STEPS_PER_ROUND,
      (await round(Q_LEARNING)) / STEPS_PER_ROUND,
    ]);
  }

  const labels: Cell[][] = [];
  for (const [family, [size]] of Object.entries(TRAINING_SIZES)) {
    const run = { family: family as FamilyName, size, seed: 0, advised: true, model: null };
    let count = 0;
    const ms = await clock(async () => {
      count = (await labelGeneratedRun(run, { plain: false, ownFeatures: 0 })).length;
    });
    labels.push([family, size, count, ms / count]);
  }
  return [
    table(["A gradient step with its share of episodes, ms", "Imitating the search", "Q-learning"], steps),
    table(
      ["Labelling for the selector", "Size", "Iterations labelled", "Each, with its share of the run, ms"],
      labels,
    ),
  ].join("\n\n");
}
