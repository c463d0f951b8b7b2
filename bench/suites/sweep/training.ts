import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROBLEM_NAMES } from "../../../shared/problems/index.ts";
import { STEPS_PER_ROUND } from "../../../trainer/dqn/learner.ts";
import { type FamilyName, labelGeneratedRun, TRAINING_SIZES } from "../../../trainer/imitation/runs.ts";
import { runCommand } from "../../support/service.ts";
import { type Cell, table } from "../../support/table.ts";
import type { Clock } from "./clock.ts";

const STEPS = 2 * STEPS_PER_ROUND;

export async function timeTraining(clock: Clock): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "edgewise-sweep-"));
  const steps: Cell[][] = [];
  for (const problem of PROBLEM_NAMES) {
    const train = (count: number) => {
      const out = join(folder, `${problem}-${count}`);
      return clock(() =>
        runCommand(["train", problem, "--steps", `${count}`, "--threads", "1", "--out", out]),
      );
    };
    const fixed = await train(STEPS_PER_ROUND);
    steps.push([problem, fixed, ((await train(STEPS_PER_ROUND + STEPS)) - fixed) / STEPS]);
  }
  rmSync(folder, { recursive: true });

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
    table(
      [
        "`edgewise train`, one thread",
        `A run of ${STEPS_PER_ROUND} steps with its validation, ms`,
        `Each of the next ${STEPS} steps, ms`,
      ],
      steps,
    ),
    table(
      ["Labelling for the selector", "Size", "Iterations labelled", "Each, with its share of the run, ms"],
      labels,
    ),
  ].join("\n\n");
}
