import type { Columns, Iteration } from "../request/iteration.ts";
import { countPositive, difference } from "../vectors.ts";
import { type Units, unitsOf } from "./units.ts";

/**
 * The part of the next master that matters, with its `Units` divided out. Its columns are the eligible
 * candidates, then the master's columns in use, its other columns, and slacks.
 */
export interface Neighbourhood extends Omit<Columns, "features" | "featureCount"> {
  candidateCount: number;
  /** Candidates and columns in use. */
  activeCount: number;
  /** Where the slacks begin. */
  columnCount: number;
  /** Each column's position among the candidates or in the master. */
  origins: Int32Array;
  duals: Float64Array;
  senses: Int8Array;
  /** A row's dual here, times its entry, is its dual in the request. */
  dualUnits: Float64Array;
  loads: Float64Array;
  /** How readily each row's dual moves. That of a row that many columns share must be slow, or it drowns out the rest. */
  mobilities: Float64Array;
  /** For each column, one over how fast its reduced cost rises with its value, at those mobilities. */
  pliancies: Float64Array;
}

export function neighbourhoodOf(iteration: Iteration, eligible: Int32Array): Neighbourhood {
  const { candidates, master } = iteration;
  const rowCount = iteration.duals.length;
  const units = unitsOf(iteration);
  const senses = iteration.senses ?? guessSenses(iteration.duals);
  let slackCount = 0;
  for (let row = 0; row < rowCount; row++) slackCount += Math.abs(senses[row]);
  const columnCount = eligible.length + master.costs.length;
  const count = columnCount + slackCount;
  const room = candidates.rows.length + master.rows.length + slackCount;
  const near: Neighbourhood = {
    candidateCount: eligible.length,
    activeCount: eligible.length + countPositive(master.values),
    columnCount,
    origins: new Int32Array(columnCount),
    offsets: new Int32Array(count + 1),
    rows: new Int32Array(room),
    coefs: new Float64Array(room),
    costs: new Float64Array(count),
    reducedCosts: new Float64Array(count),
    values: new Float64Array(count),
    uppers: new Float64Array(count),
    pliancies: new Float64Array(count),
    duals: new Float64Array(rowCount),
    dualUnits: new Float64Array(rowCount),
    mobilities: new Float64Array(rowCount),
    loads: units.loads,
    senses,
  };
  near.origins.set(eligible);
  for (
    let column = 0, used = near.candidateCount, idle = near.activeCount;
    column < master.values.length;
    column++
  ) {
    near.origins[master.values[column] > 0 ? used++ : idle++] = column;
  }
  for (let row = 0; row < rowCount; row++) {
    near.dualUnits[row] = units.cost / units.sizes[row];
    near.duals[row] = iteration.duals[row] / near.dualUnits[row];
    near.mobilities[row] = 1 / (units.loads[row] * Math.sqrt(units.loads[row]));
  }
  fillColumns(near, iteration, units);
  fillSlacks(near, iteration, units);
  return near;
}

function fillColumns(near: Neighbourhood, { candidates, master, tolerance }: Iteration, units: Units): void {
  const { offsets, rows, coefs, mobilities } = near;
  const { sizes } = units;
  for (let column = 0, size = 0; column < near.columnCount; column++) {
    const source = column < near.candidateCount ? candidates : master;
    const { rows: givenRows, coefs: givenCoefs } = source;
    const origin = near.origins[column];
    let curvature = 0;
    for (let entry = source.offsets[origin], end = source.offsets[origin + 1]; entry < end; entry++) {
      const row = givenRows[entry];
      const coef = givenCoefs[entry] / sizes[row];
      rows[size] = row;
      coefs[size++] = coef;
      curvature += coef * coef * mobilities[row];
    }
    offsets[column + 1] = size;
    near.pliancies[column] = 1 / (curvature || 1);
    near.costs[column] = source.costs[origin] / units.cost;
    const reducedCost = source.reducedCosts[origin];
    near.reducedCosts[column] = Math.abs(reducedCost) > tolerance ? reducedCost / units.cost : 0;
    near.values[column] = source === master ? Math.max(0, master.values[origin]) / units.demand : 0;
    near.uppers[column] = Math.max(near.values[column], source.uppers[origin] / units.demand);
  }
}

function fillSlacks(near: Neighbourhood, { rhs }: Iteration, { activities, sizes, demand }: Units): void {
  const { offsets, senses } = near;
  for (let row = 0, column = near.columnCount; row < senses.length; row++) {
    if (senses[row] === 0) continue;
    near.rows[offsets[column]] = row;
    near.coefs[offsets[column]] = -senses[row];
    offsets[column + 1] = offsets[column] + 1;
    near.pliancies[column] = 1 / near.mobilities[row];
    near.reducedCosts[column] = senses[row] * near.duals[row];
    const slack = rhs ? (senses[row] * (activities[row] - rhs[row])) / sizes[row] / demand : 0;
    near.values[column] = Math.max(0, slack);
    near.uppers[column++] = Number.POSITIVE_INFINITY;
  }
}

/** Where all duals have one sign, advice should keep it: the pricer may rely on that. */
function guessSenses(duals: Float64Array): Int8Array {
  const sign = Number(duals.some((dual) => dual > 0)) - Number(duals.some((dual) => dual < 0));
  return new Int8Array(duals.length).fill(sign);
}

/** The column's coefficients times `prices`. Two sums, since one would wait on each addition. */
export function priceOf(
  { offsets, rows, coefs }: Neighbourhood,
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
export function reducedCostsAt(near: Neighbourhood, prices: Float64Array, count: number): Float64Array {
  const shifts = difference(prices, near.duals);
  const reducedCosts = near.reducedCosts.slice(0, count);
  for (let column = 0; column < count; column++) reducedCosts[column] -= priceOf(near, column, shifts);
  return reducedCosts;
}

/** Whether the caller sent the master's columns in use. */
export function knowsMaster(near: Neighbourhood): boolean {
  return near.activeCount > near.candidateCount;
}
