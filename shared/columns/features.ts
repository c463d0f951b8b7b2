import type { BipartiteGraph } from "../nn/bipartite.ts";
import type { Iteration } from "./iteration.ts";
import { type Neighbourhood, reducedCostsAt } from "./neighbourhood.ts";
import { BLOCKS, blocksAt, fairShares, rootMeanSquare, type Survey } from "./survey.ts";

/** Raise it with any change to what a feature means, the look-ahead included. */
export const FEATURE_VERSION = 1;
/** How many features come before those that the look-ahead and the blocks give, and how many in all. */
export const COLUMN_FEATURES = { plain: 9, all: 20 };
export const ROW_FEATURES = { plain: 8, all: 17 };
export const DIRECTIONS = 5;
/** Differences below this, in the units of a neighbourhood, are rounding. */
const NOISE = 1e-7;
const LIMIT = 8;

/** One array for each feature, with a number for each node; or one number for all nodes. */
type Feature = ArrayLike<number> | number;

/** Which features a model reads. */
export interface Inputs {
  /** The paper's network: no look-ahead or blocks among its features, and no duals among its outputs. */
  plain: boolean;
  /** How many of the caller's own features follow ours. */
  ownFeatures: number;
}

/** An iteration as the network reads it. The graph's columns are the candidates, then those in use. */
export interface Description {
  graph: BipartiteGraph;
  candidateCount: number;
  /** The ways in which the network may move the outlook's duals, each with a number a row. */
  directions: Float64Array[];
}

type Tally = ReturnType<typeof tally>;

export function describe(iteration: Iteration, survey: Survey, inputs: Inputs): Description {
  const { near } = survey;
  const { activeCount, candidateCount, duals } = near;
  const counts = tally(near, survey.outlook.values);
  const plain = plainFeatures(near, counts);
  const ahead = inputs.plain ? { columns: [], rows: [], directions: [] } : outlookFeatures(survey, counts);
  const own = Array.from({ length: inputs.ownFeatures }, (_, feature) =>
    ownFeature(iteration, near, feature),
  );
  const offsets = near.offsets.subarray(0, activeCount + 1);
  const graph = {
    columns: { offsets, targets: near.rows.subarray(0, offsets[activeCount]) },
    rowCount: duals.length,
    columnFeatures: interleave([...plain.columns, ...ahead.columns, ...own], activeCount),
    rowFeatures: interleave([...plain.rows, ...ahead.rows], duals.length),
  };
  return { graph, candidateCount, directions: ahead.directions };
}

function plainFeatures(near: Neighbourhood, { lengths, offered, used }: Tally) {
  const { activeCount, candidateCount, duals } = near;
  const costs = near.costs.subarray(0, activeCount);
  const reducedCosts = near.reducedCosts.subarray(0, activeCount);
  const perLength = (numbers: Float64Array) => numbers.map((number, at) => number / (lengths[at] || 1));
  const poolSize = Math.log((1 + candidateCount) / (1 + duals.length)) / 2;
  const urgency = logSize(reducedCosts[0]);
  return {
    columns: [
      costs.map((_, column) => Number(column < candidateCount)),
      reducedCosts.map((cost) => cost / reducedCosts[0]),
      relative(perLength(reducedCosts), candidateCount),
      relative(costs),
      perLength(costs).map(soften),
      relative(lengths),
      near.values.subarray(0, activeCount).map(soften),
      poolSize,
      urgency,
    ],
    rows: [
      duals.map(soften),
      relative(duals),
      relative(offered),
      used.map(soften),
      near.senses,
      near.loads.map(Math.log),
      poolSize,
      urgency,
    ],
  };
}

function outlookFeatures({ near, outlook, centre, state, blend }: Survey, { wanted }: Tally) {
  const { activeCount, candidateCount, duals } = near;
  const values = outlook.values.subarray(0, activeCount);
  const changes = values.map((value, column) => value - near.values[column]);
  const blocksOf = (prices: Float64Array) =>
    new Float64Array(blocksAt(near, prices).subarray(0, activeCount));
  const blocks = blocksOf(outlook.duals);
  const toward = (target: Float64Array) => target.map((dual, row) => dual - outlook.duals[row]);
  const [toMaster, toCentre, toShare] = [duals, centre, fairShares(near, outlook.values)].map(toward);
  const stride = rootMeanSquare(toCentre);
  // No direction is much longer than the outlook's own step, which shrinks as the run converges.
  const shortened = (direction: Float64Array) => {
    const factor = Math.min(1, (2 * stride) / rootMeanSquare(direction) || 0);
    return direction.map((move) => move * factor);
  };
  // The expert sees only the next master, whose duals are likely to lie this side of the outlook's.
  const nearMaster = outlook.duals.map((dual, row) => dual + toMaster[row] / 4);
  const hasState = Number(state !== null);
  return {
    columns: [
      relative(values, candidateCount),
      values.map((value) => Number(value > NOISE)),
      relative(reducedCostsAt(near, outlook.duals, activeCount), candidateCount),
      relative(reducedCostsAt(near, centre, activeCount), candidateCount),
      changes.map((change) => soften(4 * change)),
      blocks.map((block) => 1 / (1 + block)),
      blocks.map((block) => 1 - block / BLOCKS),
      blocksOf(duals).map((block) => 1 / (1 + block)),
      logSize(rootMeanSquare(changes.subarray(candidateCount))),
      relative(reducedCostsAt(near, nearMaster, activeCount), candidateCount),
      hasState,
    ],
    rows: [
      outlook.duals.map(soften),
      relative(toMaster),
      relative(toCentre),
      relative(toShare),
      relative(wanted),
      logSize(stride),
      logSize(rootMeanSquare(toMaster)),
      blend,
      hasState,
    ],
    directions: [
      toCentre,
      shortened(toMaster),
      shortened(toShare),
      shortened(outlook.duals),
      near.loads.map((load) => stride / load),
    ],
  };
}

/** Each column's length, and how many candidates, columns in use and wanted candidates each row has. */
function tally(near: Neighbourhood, outlookValues: Float64Array) {
  const { offsets, rows, coefs, loads, candidateCount } = near;
  const lengths = new Float64Array(near.activeCount);
  const [offered, used, wanted] = [0, 0, 0].map(() => new Float64Array(loads.length));
  const lightness = loads.map((load) => 1 / load);
  for (let column = 0; column < near.activeCount; column++) {
    const degrees = column < candidateCount ? offered : used;
    const value = column < candidateCount ? outlookValues[column] : 0;
    let length = 0;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      const row = rows[entry];
      length += Math.abs(coefs[entry]) * lightness[row];
      degrees[row] += lightness[row];
      wanted[row] += value * lightness[row];
    }
    lengths[column] = length;
  }
  return { lengths, offered, used, wanted };
}

/** Zero for master columns that were sent without features. */
function ownFeature({ candidates, master }: Iteration, near: Neighbourhood, feature: number): Feature {
  const { featureCount } = candidates;
  return Float64Array.from(near.origins.subarray(0, near.activeCount), (origin, column) => {
    const source = column < near.candidateCount ? candidates : master;
    return source.featureCount === featureCount
      ? soften(source.features[origin * featureCount + feature])
      : 0;
  });
}

/** Linear near zero and ever flatter beyond, like a logarithm but cheaper. */
function soften(number: number): number {
  return number / Math.sqrt(1 + Math.abs(number));
}

/** Against the mean size of the first `count`. */
function relative(numbers: Float64Array, count = numbers.length): Float64Array {
  let usual = NOISE;
  for (let at = 0; at < count; at++) usual += Math.abs(numbers[at]) / count;
  const softened = new Float64Array(numbers.length);
  for (let at = 0; at < numbers.length; at++) softened[at] = soften(numbers[at] / usual);
  return softened;
}

function logSize(size: number): number {
  return Math.log(NOISE + Math.abs(size)) / 4;
}

function interleave(features: Feature[], count: number): Float32Array {
  const table = new Float32Array(count * features.length);
  for (const [position, feature] of features.entries()) {
    for (let node = 0; node < count; node++) {
      const value = typeof feature === "number" ? feature : feature[node];
      table[node * features.length + position] = Math.max(-LIMIT, Math.min(LIMIT, value)) || 0;
    }
  }
  return table;
}
