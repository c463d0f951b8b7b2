import type { BipartiteGraph } from "../../nn/bipartite.ts";
import { blocksBy } from "../blocks.ts";
import type { Iteration } from "../request/iteration.ts";
import type { ProximalStep } from "../stabilise/proximal-step.ts";
import { reducedCostsAt, type ScaledMaster } from "../stabilise/scaled-master.ts";
import { fairShares } from "../stabilise/smoothing.ts";
import { difference, quotient, rootMeanSquare, times } from "../vectors.ts";
import { FeatureTable } from "./feature-table.ts";
import { forecast } from "./forecast.ts";

/** Raise it with any change to what a feature means, the proximal step included. */
export const FEATURE_VERSION = 2;
/** How many features come before those that the proximal step and the blocks give, and how many in all. */
export const COLUMN_FEATURES = { plain: 9, all: 20 };
export const ROW_FEATURES = { plain: 8, all: 18 };
export const DIRECTIONS = 5;

/** Which features a model reads. */
export interface Inputs {
  /** The paper's network: no proximal step or blocks among its features, and no duals among its outputs. */
  plain: boolean;
  /** How many of the caller's own features follow ours. */
  ownFeatures: number;
}

/** An iteration as the network reads it. The graph's columns are the candidates, then those in use. */
export interface Description {
  graph: BipartiteGraph;
  candidateCount: number;
  /** The ways in which the network may move the trial's duals, each with a number a row. */
  directions: Float64Array[];
}

interface Tables {
  columns: FeatureTable;
  rows: FeatureTable;
}

type Tally = ReturnType<typeof tally>;

export function describe(step: ProximalStep, { plain, ownFeatures }: Inputs): Description {
  const { iteration, problem } = step;
  const { scaled } = problem;
  const { activeCount, candidateCount, duals } = scaled;
  const extent = plain ? "plain" : "all";
  const tables = {
    columns: new FeatureTable(activeCount, COLUMN_FEATURES[extent] + ownFeatures),
    rows: new FeatureTable(duals.length, ROW_FEATURES[extent]),
  };
  const counts = tally(scaled, step.trial.values);
  addPlainFeatures(tables, scaled, counts);
  const directions = plain ? [] : addTrialFeatures(tables, step, counts);
  for (let feature = 0; feature < ownFeatures; feature++)
    tables.columns.soft(ownFeature(iteration, scaled, feature));
  const offsets = scaled.offsets.subarray(0, activeCount + 1);
  const graph = {
    columns: { offsets, targets: scaled.rows.subarray(0, offsets[activeCount]) },
    rowCount: duals.length,
    columnFeatures: tables.columns.cells,
    rowFeatures: tables.rows.cells,
  };
  return { graph, candidateCount, directions };
}

function addPlainFeatures(
  { columns, rows }: Tables,
  scaled: ScaledMaster,
  { lengths, offered, used }: Tally,
): void {
  const { activeCount, candidateCount, duals } = scaled;
  const costs = scaled.costs.subarray(0, activeCount);
  const reducedCosts = scaled.reducedCosts.subarray(0, activeCount);
  columns
    .positive(new Float64Array(activeCount).fill(1, 0, candidateCount))
    .soft(reducedCosts, 1 / reducedCosts[0])
    .relative(quotient(reducedCosts, lengths), candidateCount)
    .relative(costs)
    .soft(quotient(costs, lengths))
    .relative(lengths)
    .soft(scaled.values);
  rows
    .soft(duals)
    .relative(duals)
    .relative(offered)
    .soft(used)
    .soft(new Float64Array(scaled.senses))
    .soft(scaled.loads, 0.5);
  const poolSize = Math.log((1 + candidateCount) / (1 + duals.length)) / 2;
  for (const table of [columns, rows]) table.constant(poolSize).magnitude(reducedCosts[0]);
}

/** Returns the directions. */
function addTrialFeatures({ columns, rows }: Tables, step: ProximalStep, { wanted }: Tally): Float64Array[] {
  const { problem, trial, history, blend } = step;
  const { scaled } = problem;
  const { centre } = trial;
  const { activeCount, candidateCount } = scaled;
  const next = forecast(problem, trial);
  const changes = difference(trial.values.subarray(0, activeCount), scaled.values);
  const prospects = reducedCostsAt(scaled, trial.duals, activeCount);
  columns
    .relative(trial.values, candidateCount)
    .positive(trial.values)
    .relative(prospects, candidateCount, 2)
    .soft(changes, 4)
    .soft(earliness(blocksBy(scaled, prospects, step.settings.taskLoad), candidateCount, activeCount))
    .magnitude(rootMeanSquare(changes.subarray(candidateCount)))
    .relative(next.values, candidateCount)
    .soft(next.values, 4)
    .positive(next.values)
    .relative(reducedCostsAt(scaled, next.duals, activeCount), candidateCount, 4)
    .constant(Number(history.centre !== null));

  const targets = [scaled.duals, centre, fairShares(scaled, trial.values), next.duals];
  const [toMaster, toCentre, toShare, toNext] = targets.map((target) => difference(target, trial.duals));
  const stride = rootMeanSquare(toCentre);
  rows
    .soft(trial.duals)
    .relative(toMaster)
    .relative(toCentre)
    .relative(toShare)
    .relative(toNext)
    .relative(wanted)
    .magnitude(stride)
    .magnitude(rootMeanSquare(toMaster))
    .constant(blend)
    .constant(Number(history.centre !== null));

  // No direction is much longer than the trial's own step, which shrinks as the run converges.
  const shortened = (direction: Float64Array) =>
    times(direction, Math.min(1, (2 * stride) / rootMeanSquare(direction) || 0));
  const allAlike = quotient(new Float64Array(centre.length).fill(stride), scaled.loads);
  return [toCentre, shortened(toMaster), shortened(toShare), shortened(trial.duals), allAlike];
}

/** 1 for a candidate of the first block, and ever less for later ones. */
function earliness(blocks: Int32Array, candidateCount: number, activeCount: number): Float64Array {
  const numbers = new Float64Array(activeCount);
  for (let column = 0; column < candidateCount; column++) numbers[column] = 1 / (1 + blocks[column]);
  return numbers;
}

/**
 * Each column's length, and how many candidates, columns in use and wanted candidates each row has.
 * A row counts for less the more columns share it.
 */
function tally(scaled: ScaledMaster, trialValues: Float64Array) {
  const { offsets, rows, coefs, loads, candidateCount } = scaled;
  const lengths = new Float64Array(scaled.activeCount);
  const [offered, used, wanted] = [0, 0, 0].map(() => new Float64Array(loads.length));
  const lightness = quotient(new Float64Array(loads.length).fill(1), loads);
  for (let column = 0; column < scaled.activeCount; column++) {
    const degrees = column < candidateCount ? offered : used;
    const value = column < candidateCount ? trialValues[column] : 0;
    let length = 0;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const row = rows[entry];
      length += Math.abs(coefs[entry]) * lightness[row];
      degrees[row] += lightness[row];
      if (value > 0) wanted[row] += value * lightness[row];
    }
    lengths[column] = length || 1;
  }
  return { lengths, offered, used, wanted };
}

/** Zero for master columns that were sent without features. */
function ownFeature({ candidates, master }: Iteration, scaled: ScaledMaster, feature: number): Float64Array {
  const { featureCount } = candidates;
  const numbers = new Float64Array(scaled.activeCount);
  for (let column = 0; column < numbers.length; column++) {
    const source = column < scaled.candidateCount ? candidates : master;
    if (source.featureCount === featureCount)
      numbers[column] = source.features[scaled.origins[column] * featureCount + feature];
  }
  return numbers;
}
