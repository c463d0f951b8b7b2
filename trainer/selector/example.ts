import { loadHighs } from "../../node/highs.ts";
import type { Sense } from "../../shared/colgen/column.ts";
import { type ExpertTask, expertChoice } from "../../shared/colgen/expert.ts";
import { eligibleCandidates } from "../../shared/columns/eligible.ts";
import { type Description, describe, type Inputs } from "../../shared/columns/network/features.ts";
import type { Columns, Iteration } from "../../shared/columns/request/iteration.ts";
import type { ColumnsRequest } from "../../shared/columns/request/read.ts";
import { decodeState } from "../../shared/columns/stabilise/state.ts";
import { type Survey, surveyOf } from "../../shared/columns/stabilise/survey.ts";

const SENSES: Sense[] = ["<=", "=", ">="];

/** One iteration, labelled by the expert and by how its run ended. */
export interface Example extends Description {
  /** 1 for each candidate that the expert chose. */
  labels: Uint8Array;
  /** One for each entry of the graph. */
  coefs: Float32Array;
  /** From the outlook's duals to those at which the run ended. */
  toEnd: Float64Array;
}

/**
 * The duals at which a run ended. A degenerate master has many optimal duals, of which the LP solver
 * returns an extreme one; the look-ahead of the last iteration gives one near the path that led there.
 */
export function endingDuals(last: ColumnsRequest): Float64Array {
  const { near, outlook } = surveyRequest(last);
  return outlook.duals.map((dual, row) => dual * near.dualUnits[row]);
}

/** Null if there is nothing to choose between. */
export async function labelRequest(
  request: ColumnsRequest,
  ending: Float64Array,
  inputs: Inputs,
): Promise<Example | null> {
  const { iteration } = request;
  const survey = surveyRequest(request);
  const { near, outlook } = survey;
  if (near.candidateCount < 2) return null;
  const eligible = Array.from(near.origins.subarray(0, near.candidateCount));
  const chosen = expertChoice(await loadHighs(), forExpert(iteration, eligible));
  const labels = new Uint8Array(eligible.length);
  for (const position of chosen) labels[position] = 1;
  // A run that added rows on the way says nothing about the duals of its earlier iterations.
  const sameRows = ending.length === near.duals.length;
  return {
    ...describe(iteration, survey, inputs),
    labels,
    coefs: new Float32Array(near.coefs.subarray(0, near.offsets[near.activeCount])),
    toEnd: outlook.duals.map((dual, row) => (sameRows ? ending[row] / near.dualUnits[row] - dual : 0)),
  };
}

/** At most `count` items, evenly spaced from the first. */
export function spreadSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

function surveyRequest({ iteration, options }: ColumnsRequest): Survey {
  return surveyOf(iteration, eligibleCandidates(iteration), decodeState(options.state, iteration));
}

function forExpert(iteration: Iteration, eligible: number[]): ExpertTask {
  const { duals, candidates, master, rhs, senses, tolerance } = iteration;
  const columnOf = ({ offsets, rows, coefs, costs, uppers }: Columns, column: number) => ({
    cost: costs[column],
    rows: Array.from(rows.subarray(offsets[column], offsets[column + 1])),
    coefs: Array.from(coefs.subarray(offsets[column], offsets[column + 1])),
    upper: Number.isFinite(uppers[column]) ? uppers[column] : undefined,
  });
  return {
    duals: Array.from(duals),
    candidates: eligible.map((column) => columnOf(candidates, column)),
    master: Array.from(master.costs, (_, column) => columnOf(master, column)),
    rhs: Array.from(rhs ?? []),
    senses: Array.from(senses ?? [], (sense) => SENSES[sense + 1]),
    tolerance,
  };
}
