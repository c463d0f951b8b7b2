import type { Columns, Iteration, Sides } from "../request/iteration.ts";
import { countNonZero, difference } from "../vectors.ts";
import type { Scaling } from "./scaling.ts";

/**
 * The next master, with its `Scaling` divided out. Its columns are the eligible candidates, then the master's
 * columns in use, then its others, then a slack for each convexity row that has one. Reduced costs are at the request's duals.
 */
export interface ScaledMaster extends Omit<Columns, "features" | "featureCount" | "removables"> {
  candidateCount: number;
  /** Candidates and columns in use. */
  activeCount: number;
  /** Each column's position among the candidates or in the master. */
  origins: Int32Array;
  duals: Float64Array;
  sides: Sides;
  /** The sign that each row's dual must have, or 0. */
  senses: Int8Array;
  /** A row's dual here, times its entry, is its dual in the request. */
  dualUnits: Float64Array;
  loads: Float64Array;
  /** Each row's share of the proximal step. */
  rowScales: Float64Array;
}

/** `values` are the master's, or the last proximal step's. Reduced costs within `noise` of zero become zero. */
export function scaleMaster(
  iteration: Iteration,
  eligible: Int32Array,
  { values, sides, noise }: { values: Float64Array; sides: Sides; noise: number },
  scaling: Scaling,
  slackRows: number[] = [],
): ScaledMaster {
  const { candidates, master } = iteration;
  const given = eligible.length + values.length;
  const count = given + slackRows.length;
  const room = candidates.rows.length + master.rows.length + slackRows.length;
  const scaled: ScaledMaster = {
    candidateCount: eligible.length,
    activeCount: eligible.length + countNonZero(values),
    origins: new Int32Array(given),
    offsets: new Int32Array(count + 1),
    rows: new Int32Array(room),
    coefs: new Float64Array(room),
    costs: new Float64Array(count),
    reducedCosts: new Float64Array(count),
    values: new Float64Array(count),
    lowers: new Float64Array(count),
    uppers: new Float64Array(count),
    ...scaleRows(iteration.duals, sides, scaling),
  };
  const { origins, offsets, rows, coefs } = scaled;
  origins.set(eligible);
  for (let column = 0, used = eligible.length, idle = scaled.activeCount; column < values.length; column++) {
    origins[values[column] !== 0 ? used++ : idle++] = column;
  }
  const { sizes, cost, demand } = scaling;
  for (let column = 0, size = 0; column < given; column++) {
    const source = column < eligible.length ? candidates : master;
    const { rows: givenRows, coefs: givenCoefs } = source;
    const origin = origins[column];
    for (let entry = source.offsets[origin], end = source.offsets[origin + 1]; entry < end; entry++) {
      const row = givenRows[entry];
      rows[size] = row;
      coefs[size++] = givenCoefs[entry] / sizes[row];
    }
    offsets[column + 1] = size;
    const reducedCost = source.reducedCosts[origin];
    const value = source === master ? values[origin] / demand : 0;
    scaled.costs[column] = source.costs[origin] / cost;
    scaled.reducedCosts[column] = Math.abs(reducedCost) > noise ? reducedCost / cost : 0;
    scaled.values[column] = value;
    scaled.lowers[column] = source.lowers[origin] / demand;
    scaled.uppers[column] = source.uppers[origin] / demand;
  }
  slackRows.forEach((row, at) => {
    const column = given + at;
    rows[offsets[column]] = row;
    coefs[offsets[column]] = 1;
    offsets[column + 1] = offsets[column] + 1;
    scaled.reducedCosts[column] = -scaled.duals[row];
    scaled.uppers[column] = scaled.sides.upper[row] - scaled.sides.lower[row];
  });
  return scaled;
}

function scaleRows(
  given: Float64Array,
  { lower, upper }: Sides,
  { sizes, cost, demand, loads, damping }: Scaling,
) {
  const [duals, dualUnits, rowScales, least, most] = [0, 0, 0, 0, 0].map(
    () => new Float64Array(given.length),
  );
  const senses = new Int8Array(given.length);
  for (let row = 0; row < given.length; row++) {
    dualUnits[row] = cost / sizes[row];
    duals[row] = given[row] / dualUnits[row];
    rowScales[row] = loads[row] === 1 ? 1 : loads[row] ** -damping;
    least[row] = lower[row] / sizes[row] / demand;
    most[row] = upper[row] / sizes[row] / demand;
    senses[row] = Number(upper[row] === Infinity) - Number(lower[row] === -Infinity);
  }
  return { duals, dualUnits, rowScales, loads, senses, sides: { lower: least, upper: most } };
}

/** The column's coefficients times `prices`. Two sums, since one would wait on each addition. */
export function priceOf(
  { offsets, rows, coefs }: ScaledMaster,
  column: number,
  prices: Float64Array,
): number {
  const last = offsets[column + 1] - 1;
  let entry = offsets[column];
  let even = 0;
  let odd = 0;
  for (; entry < last; entry += 2) {
    even += coefs[entry] * prices[rows[entry]];
    odd += coefs[entry + 1] * prices[rows[entry + 1]];
  }
  return entry === last ? even + odd + coefs[entry] * prices[rows[entry]] : even + odd;
}

/** Of the first `count` columns, were the duals to move to `prices`. */
export function reducedCostsAt(
  scaled: ScaledMaster,
  prices: Float64Array,
  count = scaled.origins.length,
): Float64Array {
  const shifts = difference(prices, scaled.duals);
  const reducedCosts = scaled.reducedCosts.slice(0, count);
  for (let column = 0; column < count; column++) reducedCosts[column] -= priceOf(scaled, column, shifts);
  return reducedCosts;
}

/** Whether the caller sent the master's columns in use. */
export function knowsMaster(scaled: ScaledMaster): boolean {
  return scaled.activeCount > scaled.candidateCount;
}
