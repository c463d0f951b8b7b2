import type { Columns, Iteration } from "../request/iteration.ts";
import { absoluteDot, countPositive, largestSize, quotient } from "../vectors.ts";

/** What is usual in an iteration. Dividing by these is what lets one model serve every family. */
export interface Units {
  /** Each row's mean coefficient. */
  sizes: Float64Array;
  /** How much the columns in use put through a usual row, counted in its size. */
  demand: number;
  /** The objective's share of a row. */
  cost: number;
  /** How many times the usual demand passes through each row; at least 1. */
  loads: Float64Array;
  /** What the master's solution puts in each row, as the request counts it. */
  activities: Float64Array;
}

export function unitsOf(iteration: Iteration): Units {
  const { candidates, master } = iteration;
  const rowCount = iteration.duals.length;
  const sizes = new Float64Array(rowCount);
  const degrees = new Float64Array(rowCount);
  addEntries(candidates, sizes, degrees);
  addEntries(master, sizes, degrees);
  for (let row = 0; row < rowCount; row++) sizes[row] = sizes[row] / degrees[row] || 1;

  const { activities, flows } = usageOf(master, rowCount);
  const demands = quotient(flows, sizes);
  const demand = medianOfPositive(demands);
  // With no column in use to go by, a row that many columns touch is taken to be a shared one.
  const [loads, usual] =
    countPositive(master.values) > 0 ? [demands, demand] : [degrees, medianOfPositive(degrees)];
  for (let row = 0; row < rowCount; row++) loads[row] = Math.max(1, loads[row] / usual);
  return { sizes, demand, cost: costUnit(iteration, sizes, demand), loads, activities };
}

function addEntries({ rows, coefs }: Columns, sizes: Float64Array, degrees: Float64Array): void {
  for (let entry = 0; entry < rows.length; entry++) {
    const row = rows[entry];
    sizes[row] += Math.abs(coefs[entry]);
    degrees[row]++;
  }
}

/** Flows are activities in which opposite signs do not cancel. */
function usageOf({ offsets, rows, coefs, values }: Columns, rowCount: number) {
  const activities = new Float64Array(rowCount);
  const flows = new Float64Array(rowCount);
  for (let column = 0; column < values.length; column++) {
    if (values[column] <= 0) continue;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const amount = coefs[entry] * values[column];
      activities[rows[entry]] += amount;
      flows[rows[entry]] += Math.abs(amount);
    }
  }
  return { activities, flows };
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
