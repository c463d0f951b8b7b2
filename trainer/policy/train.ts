import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { writeModel } from "../../node/models.ts";
import type { Model, ModelCard, Parameters } from "../../shared/nn/model.ts";
import type { NetworkSize } from "../../shared/nn/observation.ts";
import { qNetworkShapes, STRUCTURE2VEC } from "../../shared/nn/structure2vec.ts";
import { decodeModel, encodeModel } from "../../shared/nn/weights.ts";
import { type PolicyProblem, PROBLEMS } from "../../shared/problems/index.ts";
import { sizeOf } from "../../shared/solve/learned.ts";
import { Random } from "../../shared/support/random.ts";
import { randomParameters } from "../runtime/parameters.ts";
import { type Interval, mean, meanInterval } from "../runtime/statistics.ts";
import { type CurvePoint, type RunState, readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { inputOf, objectiveOf, type ReferencedExample, ratioOf } from "./example.ts";
import { Learners } from "./learners.ts";
import { type LoopOptions, runLoop } from "./loop.ts";
import { rulesOf } from "./rules.ts";
import { holdOut, type Source } from "./source.ts";

export interface TrainOptions extends Omit<LoopOptions, "save"> {
  source: Source;
  /** The model to start from; otherwise random weights. */
  from: Model | null;
  /** "dir/name", without an extension. */
  out: string;
  seed: number;
  /** How many instances to validate with, at most. */
  validation: number;
  threads: number;
  native: boolean;
  card: Pick<ModelCard, "command" | "trainingData">;
  onResume?(state: RunState): void;
}

/** Mean ratios on the validation instances. */
export interface TrainResult {
  instances: number;
  /** Of the written weights. */
  ratio: number;
  startRatio: number;
  /** The starting weights' ratio less the written ones', paired by instance. */
  gain: Interval;
  rule: { name: string; ratio: number };
  curve: CurvePoint[];
}

export function checkpointFile(out: string): string {
  return `${out}.checkpoint.json`;
}

/** Trains, or resumes from the checkpoint beside `out`, and writes the best weights. null if stopped early. */
export async function train(options: TrainOptions): Promise<TrainResult | null> {
  const { source, from, seed } = options;
  const problem: PolicyProblem = PROBLEMS[source.problem];
  const { width, rounds } = from ? sizeOf(from) : PROBLEMS[source.problem].policy.recipe;
  const size = { width, rounds };
  const random = new Random(seed);
  const { training, validation: heldOut } = holdOut(source, options.validation, random);
  const shapes = qNetworkShapes({ ...problem.policy, ...size });
  const first = from?.parameters ?? randomParameters(shapes, random);
  const file = checkpointFile(options.out);
  const identity = identityOf(options, size, problem);
  const resumed = await readCheckpoint(file, identity, shapes);
  if (resumed) options.onResume?.(resumed);

  const learners = new Learners(options.threads);
  try {
    const startedAt = performance.now();
    // A resumed run must not replay the instances that it began with.
    await learners.start({ source: training, size, seed: seed + (resumed?.step ?? 0) }, options.native);
    const validation = await learners.reference(heldOut);
    const startRatios = await learners.validate(first, validation);
    const start = { step: 0, ratio: mean(startRatios) };
    const state = resumed ?? {
      step: 0,
      seconds: (performance.now() - startedAt) / 1000,
      parameters: first,
      best: { ...start, parameters: first },
      curve: [start],
    };
    const save = (reached: RunState) => writeCheckpoint(file, identity, reached);
    if (!(await runLoop(learners, validation, state, { ...options, save }))) return null;

    const content = {
      problem: problem.name,
      architecture: { kind: STRUCTURE2VEC, ...size },
      featureVersion: problem.policy.featureVersion,
      parameters: state.best.parameters,
      card: { ...options.card, seed, trainingSeconds: Math.round(state.seconds), validation: {} },
    };
    const quantized: Parameters = (await decodeModel(options.out, await encodeModel(content))).parameters;
    const ratios = await learners.validate(quantized, validation);
    const rule = strongestRule(source, validation);
    const figures = { instances: ratios.length, ratio: mean(ratios), startRatio: start.ratio };
    content.card.validation = rounded({
      ...figures,
      unquantizedRatio: state.best.ratio,
      handWrittenRatio: rule.ratio,
      bestStep: state.best.step,
      steps: state.step,
    });
    await writeModel(options.out, content);
    await rm(file);
    const gain = meanInterval(ratios.map((ratio, at) => startRatios[at] - ratio));
    return { ...figures, gain, rule, curve: state.curve };
  } finally {
    await learners.stop();
  }
}

function identityOf(
  { source, from, seed, imitation, validation }: TrainOptions,
  size: NetworkSize,
  problem: PolicyProblem,
): string {
  const { examples, ...recipe } = source;
  const hash = createHash("sha256");
  hash.update(
    JSON.stringify([recipe, from?.sha256, seed, imitation, validation, size, problem.policy.featureVersion]),
  );
  for (const { data, route } of examples) {
    for (const part of [...Object.values(data), route]) {
      hash.update(ArrayBuffer.isView(part) ? (part as Int32Array) : JSON.stringify(part));
    }
  }
  return hash.digest("hex");
}

function strongestRule(source: Source, validation: ReferencedExample[]): TrainResult["rule"] {
  const problem: PolicyProblem = PROBLEMS[source.problem];
  const rules = rulesOf(problem).map(([name, rule]) => {
    const ratios = validation.map((example) => {
      const solution = rule(problem.build(inputOf(example)));
      return ratioOf(problem, objectiveOf(problem, example, solution), example.reference);
    });
    return { name, ratio: mean(ratios) };
  });
  return rules.reduce((best, rule) => (rule.ratio < best.ratio ? rule : best));
}

function rounded(figures: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(5))]));
}
