import type { Columns, Iteration, Sides } from "../request/iteration.ts";
import { absoluteDot, countNonZero, countPositive, largestSize, quotient } from "../vectors.ts";
import type { Subproblems } from "./convexity.ts";

/** What is usual in an iteration. Dividing by these is what lets one model serve every family. */
export interface Scaling {
  /** Each row's mean coefficient. */
  sizes: Float64Array;
  /** How much the columns in use put through a usual row, counted in its size. */
  demand: number;
  /** The objective's share of a row. */
  cost: number;
  /** How many times the usual demand passes through each row; at least 1. */
  loads: Float64Array;
  /** A row's proximal step is divided by its load to this power, or a row that all columns share drowns the rest. */
  damping: number;
}

/** For a master whose solution shows what is usual. */
export function scalingBySolution(iteration: Iteration, damping: number): Scaling {
  const { candidates, master } = iteration;
  const rowCount = iteration.duals.length;
  const { sizes, degrees } = meanCoefficients(rowCount, [candidates, master]);
  const demands = quotient(activitiesOf(master, rowCount, true), sizes);
  const demand = medianOfPositive(demands);
  // With no column in use to go by, a row that many columns touch is taken to be a shared one.
  const [loads, usual] =
    countNonZero(master.values) > 0 ? [demands, demand] : [degrees, medianOfPositive(degrees)];
  for (let row = 0; row < rowCount; row++) loads[row] = Math.max(1, loads[row] / usual);
  return { sizes, demand, cost: costUnit(iteration, sizes, demand), loads, damping };
}

/**
 * For a master with convexity rows, whose solution may be all artificial columns, or absent. Costs and values keep
 * their own units, so that the step in the state means the same from round to round.
 */
export function scalingBySubproblems(
  iteration: Iteration,
  subproblems: Subproblems,
  damping: number,
): Scaling {
  const { candidates, master, duals } = iteration;
  const { ofCandidate, ofMaster } = subproblems;
  const { sizes, degrees } = meanCoefficients(duals.length, [candidates, master], [ofCandidate, ofMaster]);
  const usual = medianOfPositive(degrees.filter((_, row) => subproblems.ofRow[row] < 0));
  for (let row = 0; row < degrees.length; row++) degrees[row] = Math.max(1, degrees[row] / usual);
  return { sizes, demand: 1, cost: 1, loads: degrees, damping };
}

/** With `owners`, only the columns of subproblems count. */
function meanCoefficients(rowCount: number, tables: Columns[], owners?: Int32Array[]) {
  const sizes = new Float64Array(rowCount);
  const degrees = new Float64Array(rowCount);
  tables.forEach(({ offsets, rows, coefs }, table) => {
    for (let column = 0; column + 1 < offsets.length; column++) {
      if (owners && owners[table][column] < 0) continue;
      for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
        sizes[rows[entry]] += Math.abs(coefs[entry]);
        degrees[rows[entry]]++;
      }
    }
  });
  for (let row = 0; row < rowCount; row++) sizes[row] = sizes[row] / degrees[row] || 1;
  return { sizes, degrees };
}

/** What the master's solution puts in each row, or with `absolute` the same without opposite signs cancelling. */
function activitiesOf(
  { offsets, rows, coefs, values }: Columns,
  rowCount: number,
  absolute = false,
): Float64Array {
  const activities = new Float64Array(rowCount);
  for (let column = 0; column < values.length; column++) {
    if (values[column] === 0) continue;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const term = coefs[entry] * values[column];
      activities[rows[entry]] += absolute ? Math.abs(term) : term;
    }
  }
  return activities;
}

/**
 * The sides of a solved master, made up where the caller sent none, and moved so that the solution meets them:
 * the caller may have left out columns in use.
 */
export function sidesOfSolution({ duals, master, sides, senses }: Iteration): Sides {
  const lower = activitiesOf(master, duals.length);
  const upper = lower.slice();
  const signs = senses ?? guessSenses(duals);
  for (let row = 0; row < duals.length; row++) {
    const least = signs[row] < 0 ? -Infinity : (sides?.lower[row] ?? lower[row]);
    const most = signs[row] > 0 ? Infinity : (sides?.upper[row] ?? upper[row]);
    if (least === most) continue;
    lower[row] = Math.min(lower[row], least);
    upper[row] = Math.max(upper[row], most);
  }
  return { lower, upper };
}

/** Where all duals have one sign, advice should keep it: the pricer may rely on that. */
function guessSenses(duals: Float64Array): Int8Array {
  const sign = Number(duals.some((dual) => dual > 0)) - Number(duals.some((dual) => dual < 0));
  return new Int8Array(duals.length).fill(sign);
}

function medianOfPositive(numbers: Float64Array): number {
  const positive = countPositive(numbers);
  return positive === 0 ? 1 : numbers.slice().sort()[numbers.length - positive + (positive >> 1)];
}

/** The objective is a steady measure where the duals swing wildly. The others stand in when it is unknown or 0. */
function costUnit({ duals, candidates, master }: Iteration, sizes: Float64Array, demand: number): number {
  return (
    absoluteDot(master.costs, master.values) / duals.length / demand ||
    absoluteDot(duals, sizes) / duals.length ||
    largestSize(candidates.reducedCosts) ||
    1
  );
}
