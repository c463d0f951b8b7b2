import { loadHighs } from "../../node/highs.ts";
import { expertChoice } from "../../shared/colgen/expert.ts";
import { type Description, describe, type Inputs } from "../../shared/columns/network/features.ts";
import type { ColumnsRequest } from "../../shared/columns/request/read.ts";
import { type ProximalStep, proximalStep } from "../../shared/columns/stabilise/proximal-step.ts";
import { columnsOf, rowsOf } from "./logged-master.ts";

/** One iteration, labelled by the expert and by how its run ended. */
export interface Example extends Description {
  /** 1 for each candidate that the expert chose. */
  labels: Uint8Array;
  /** One for each entry of the graph. */
  coefs: Float32Array;
  /** From the trial's duals to those at which the run ended. */
  toEnd: Float64Array;
}

/**
 * The duals at which a run ended. A degenerate master has many optimal duals, of which the LP solver
 * returns an extreme one; the look-ahead of the last iteration gives one near the path that led there.
 */
export function endingDuals(last: ColumnsRequest): Float64Array {
  const { problem, trial } = stepOf(last);
  return trial.duals.map((dual, row) => dual * problem.scaled.dualUnits[row]);
}

/** Null if there is nothing to choose between, or the request is one that the graph network does not see. */
export async function labelRequest(
  request: ColumnsRequest,
  ending: Float64Array,
  inputs: Inputs,
): Promise<Example | null> {
  const { iteration } = request;
  if (request.options.farkas) return null;
  const step = stepOf(request);
  const { scaled } = step.problem;
  if (step.bundle || !step.history.solved || scaled.candidateCount < 2) return null;
  const eligible = Array.from(scaled.origins.subarray(0, scaled.candidateCount));
  const offered = columnsOf(iteration.candidates);
  const chosen = expertChoice(await loadHighs(), {
    ...rowsOf(iteration),
    duals: Array.from(iteration.duals),
    candidates: eligible.map((column) => offered[column]),
    master: columnsOf(iteration.master),
    tolerance: iteration.tolerance,
  });
  const labels = new Uint8Array(eligible.length);
  for (const position of chosen) labels[position] = 1;
  // A run that added rows on the way says nothing about the duals of its earlier iterations.
  const sameRows = ending.length === scaled.duals.length;
  return {
    ...describe(step, inputs),
    labels,
    coefs: new Float32Array(scaled.coefs.subarray(0, scaled.offsets[scaled.activeCount])),
    toEnd: step.trial.duals.map((dual, row) => (sameRows ? ending[row] / scaled.dualUnits[row] - dual : 0)),
  };
}

/** At most `count` items, evenly spaced from the first. */
export function spreadSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

function stepOf({ iteration, options }: ColumnsRequest): ProximalStep {
  return proximalStep(iteration, options);
}
