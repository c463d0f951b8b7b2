import type { Columns, Iteration } from "./iteration.ts";

/**
 * The part of the next master that matters, with every unit taken out: each row is divided by its usual
 * coefficient, values by the usual demand of a row, and costs by the objective's share of a row.
 * Its columns are the eligible candidates, then the master's columns in use, its other columns, and slacks.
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
  /** How many times the usual demand passes through each row; at least 1. */
  loads: Float64Array;
}

export function neighbourhoodOf(iteration: Iteration, eligible: Int32Array): Neighbourhood {
  const { candidates, master, rhs, tolerance } = iteration;
  const rowCount = iteration.duals.length;
  const senses = iteration.senses ?? guessSenses(iteration.duals);
  const held = Array.from(master.costs.keys());
  const inUse = held.filter((column) => master.values[column] > 0);
  const origins = Int32Array.from([...eligible, ...inUse, ...held.filter((at) => master.values[at] <= 0)]);
  const { sizes, degrees, activities, demands } = measureRows(iteration);
  const demand = medianOfPositive(demands);
  // With no column in use to go by, a row that many columns touch is taken to be a shared one.
  const traffic = inUse.length > 0 ? demands : degrees;
  const usualTraffic = medianOfPositive(traffic);
  const unit = costUnit(iteration, sizes, demand);

  const slackCount = senses.reduce((count, sense) => count + Math.abs(sense), 0);
  const count = origins.length + slackCount;
  const room = candidates.rows.length + master.rows.length + slackCount;
  const offsets = new Int32Array(count + 1);
  const rows = new Int32Array(room);
  const coefs = new Float64Array(room);
  const [costs, reducedCosts, values, uppers] = [0, 0, 0, 0].map(() => new Float64Array(count));
  let size = 0;
  for (let column = 0; column < origins.length; column++) {
    const source = column < eligible.length ? candidates : master;
    const origin = origins[column];
    for (let entry = source.offsets[origin]; entry < source.offsets[origin + 1]; entry++) {
      rows[size] = source.rows[entry];
      coefs[size++] = source.coefs[entry] / sizes[source.rows[entry]];
    }
    offsets[column + 1] = size;
    costs[column] = source.costs[origin] / unit;
    const reducedCost = source.reducedCosts[origin];
    reducedCosts[column] = Math.abs(reducedCost) > tolerance ? reducedCost / unit : 0;
    values[column] = source === master ? Math.max(0, master.values[origin]) / demand : 0;
    uppers[column] = Math.max(values[column], source.uppers[origin] / demand);
  }
  const dualUnits = sizes.map((rowSize) => unit / rowSize);
  const duals = iteration.duals.map((dual, row) => dual / dualUnits[row]);
  for (let row = 0, column = origins.length; row < rowCount; row++) {
    if (senses[row] === 0) continue;
    rows[size] = row;
    coefs[size++] = -senses[row];
    offsets[column + 1] = size;
    reducedCosts[column] = senses[row] * duals[row];
    const slack = rhs ? (senses[row] * (activities[row] - rhs[row])) / sizes[row] / demand : 0;
    values[column] = Math.max(0, slack);
    uppers[column++] = Number.POSITIVE_INFINITY;
  }
  return {
    ...{ offsets, rows, coefs, costs, reducedCosts, values, uppers, origins, duals, senses, dualUnits },
    candidateCount: eligible.length,
    activeCount: eligible.length + inUse.length,
    columnCount: origins.length,
    loads: traffic.map((own) => Math.max(1, own / usualTraffic)),
  };
}

/** Where all duals have one sign, advice should keep it: the pricer may rely on that. */
function guessSenses(duals: Float64Array): Int8Array {
  const sign = Number(duals.some((dual) => dual > 0)) - Number(duals.some((dual) => dual < 0));
  return new Int8Array(duals.length).fill(sign);
}

function measureRows({ duals, candidates, master }: Iteration) {
  const [sizes, degrees, activities, demands] = [0, 0, 0, 0].map(() => new Float64Array(duals.length));
  for (const { rows, coefs } of [candidates, master]) {
    for (let entry = 0; entry < rows.length; entry++) {
      sizes[rows[entry]] += Math.abs(coefs[entry]);
      degrees[rows[entry]]++;
    }
  }
  const { offsets, rows, coefs, values } = master;
  for (let column = 0; column < values.length; column++) {
    if (values[column] <= 0) continue;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      activities[rows[entry]] += coefs[entry] * values[column];
      demands[rows[entry]] += Math.abs(coefs[entry]) * values[column];
    }
  }
  for (let row = 0; row < duals.length; row++) {
    sizes[row] = sizes[row] / degrees[row] || 1;
    demands[row] /= sizes[row];
  }
  return { sizes, degrees, activities, demands };
}

function medianOfPositive(numbers: Float64Array): number {
  const positive = numbers.filter((number) => number > 0).sort();
  return positive[positive.length >> 1] ?? 1;
}

/** The objective is a steady measure where the duals swing wildly. The others stand in when it is unknown or 0. */
function costUnit({ duals, candidates, master }: Iteration, sizes: Float64Array, demand: number): number {
  return (
    master.costs.reduce((sum, cost, at) => sum + Math.abs(cost * master.values[at]), 0) /
      duals.length /
      demand ||
    duals.reduce((sum, dual, row) => sum + Math.abs(dual) * sizes[row], 0) / duals.length ||
    candidates.reducedCosts.reduce((most, cost) => Math.max(most, Math.abs(cost)), 0) ||
    1
  );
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
  const shifts = prices.map((price, row) => price - near.duals[row]);
  const reducedCosts = near.reducedCosts.slice(0, count);
  for (let column = 0; column < count; column++) reducedCosts[column] -= priceOf(near, column, shifts);
  return reducedCosts;
}

/** Whether the caller sent the master's columns in use. */
export function knowsMaster(near: Neighbourhood): boolean {
  return near.activeCount > near.candidateCount;
}
