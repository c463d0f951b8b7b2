/** One run of column generation, judged by counted work so that the machine's load changes nothing. */
import { cpuClock } from "../../node/colgen/clock.ts";
import { learnedStrategy } from "../../node/colgen/learned.ts";
import { loadHighs } from "../../node/highs.ts";
import type { ColumnProblem } from "../../shared/colgen/column.ts";
import { generateColumns, type LoopResult } from "../../shared/colgen/loop.ts";
import type { Strategy } from "../../shared/colgen/strategy.ts";
import type { Head } from "../../shared/columns/network/control.ts";
import type { Model } from "../../shared/nn/model.ts";

const RUN_LIMIT_MS = 10_000;
/**
 * Milliseconds for each thing counted. A pivot counts three times what it takes on HiGHS, since training masters
 * are small and pivots grow fastest with size. A request's entries are written, sent and read.
 */
const CHARGES = {
  pivots: 0.066,
  pivotEntries: 8.4e-6,
  iterations: 1,
  pricingRounds: 1.5,
  requests: 1.5,
  requestEntries: 4e-4,
};

export interface Episode {
  problem: ColumnProblem;
  /** The part of the control layer that such a caller meets. */
  head: Head;
  rowFeatures?: number[][];
}

export function countedWork(result: LoopResult): number {
  const names = Object.keys(CHARGES) as (keyof typeof CHARGES)[];
  return names.reduce((sum, name) => sum + CHARGES[name] * result[name], 0);
}

export const addEverything: Strategy = async ({ candidates, tolerance }) => ({
  selected: [...candidates.keys()].filter((at) => candidates[at].reducedCost < -tolerance),
});

/** `firstState` is sent with the first request, as by a caller who keeps the state of its last instance. */
export async function servedBy(
  model: Model,
  { head, rowFeatures }: Episode,
  firstState?: unknown,
): Promise<Strategy> {
  const ask = await learnedStrategy({ model: model.name, models: new Map([[model.name, model]]) });
  return (request) => {
    const opening =
      request.state === undefined && (firstState ? { state: firstState, newNode: true } : { rowFeatures });
    return ask({ ...request, skipSolves: head === "pricing", ...opening });
  };
}

export async function play(
  { problem }: Episode,
  strategy: Strategy,
): Promise<LoopResult & { state?: unknown }> {
  let state: unknown;
  const result = await generateColumns(await loadHighs(), problem, {
    strategy,
    features: true,
    clock: cpuClock,
    timeLimitMs: RUN_LIMIT_MS,
    onIteration({ selection }) {
      state = selection.state;
    },
  });
  return { ...result, state };
}
