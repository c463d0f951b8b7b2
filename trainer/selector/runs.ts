/** Column generation on generated instances, for the selector to learn from and be measured on. */

import { cpuClock } from "../../node/colgen/clock.ts";
import { learnedStrategy } from "../../node/colgen/learned.ts";
import { loadHighs } from "../../node/highs.ts";
import { FAMILIES, type FamilyName } from "../../shared/colgen/families/index.ts";
import { generateColumns, type LoopOptions, type LoopResult } from "../../shared/colgen/loop.ts";
import type { ColumnRequest } from "../../shared/colgen/strategy.ts";
import type { Inputs } from "../../shared/columns/network/features.ts";
import { readRequest } from "../../shared/columns/request/read.ts";
import type { Model } from "../../shared/nn/model.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { Random } from "../../shared/support/random.ts";
import { type Example, endingDuals, labelRequest, spreadSample } from "./example.ts";

/** The least and greatest size trained on: small enough for the expert, and below every benchmark size. */
export const TRAINING_SIZES: Record<FamilyName, [number, number]> = {
  vrptw: [60, 130],
  crew: [30, 65],
  cutting: [40, 120],
};

const EXAMPLES_A_RUN = 10;
const RUN_LIMIT_MS = 10_000;

export interface GeneratedRun {
  family: FamilyName;
  size: number;
  seed: number;
  advised: boolean;
  /** Steers the run. Null for the proximal step alone. */
  model: Model | null;
}

/** The families take turns, and one run in three goes without advice, as some callers do. */
export function plannedRun(families: FamilyName[], seed: number, index: number): Omit<GeneratedRun, "model"> {
  const family = families[index % families.length];
  const size = new Random(seed + index).between(...TRAINING_SIZES[family]);
  return { family, size, seed: seed + index, advised: Math.floor(index / families.length) % 3 !== 2 };
}

export async function playRun(run: GeneratedRun, options: Partial<LoopOptions> = {}): Promise<LoopResult> {
  const { family, size, seed, advised, model } = run;
  const strategy = await learnedStrategy({
    ...(model ? { model: model.name } : { method: "classical" }),
    models: new Map(model ? [[model.name, model]] : []),
    advice: advised ? "all" : "none",
  });
  const { generate, removal } = FAMILIES[family];
  const features = Boolean(model?.architecture.ownFeatures);
  const settings = { strategy, removal, features, clock: cpuClock, timeLimitMs: RUN_LIMIT_MS, ...options };
  return generateColumns(await loadHighs(), generate(size, seed), settings);
}

export async function labelGeneratedRun(run: GeneratedRun, inputs: Inputs): Promise<Example[]> {
  const requests: ColumnRequest[] = [];
  await playRun(run, {
    features: inputs.ownFeatures > 0,
    onIteration: ({ request }) => requests.push(request),
  });
  if (requests.length === 0) return [];
  const ending = endingDuals(readRequest(requests.at(-1), NODE_LIMITS));
  const examples: Example[] = [];
  for (const request of spreadSample(requests.slice(run.seed % 3), EXAMPLES_A_RUN)) {
    const example = await labelRequest(readRequest(request, NODE_LIMITS), ending, inputs);
    if (example) examples.push(example);
  }
  return examples;
}
