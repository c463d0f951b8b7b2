/** A parsed request's master, in the form that HiGHS is given. */
import type { Column, Rows, Sense } from "../../shared/colgen/column.ts";
import type { Columns, Iteration, Sides } from "../../shared/columns/request/iteration.ts";

export function columnsOf({ offsets, rows, coefs, costs, lowers, uppers, features, featureCount }: Columns) {
  return Array.from(costs, (cost, column): Column & { lower?: number; features?: number[] } => ({
    cost,
    rows: Array.from(rows.subarray(offsets[column], offsets[column + 1])),
    coefs: Array.from(coefs.subarray(offsets[column], offsets[column + 1])),
    lower: lowers[column] || undefined,
    upper: uppers[column] < Infinity ? uppers[column] : undefined,
    features:
      featureCount > 0
        ? Array.from(features.subarray(column * featureCount, (column + 1) * featureCount))
        : undefined,
  }));
}

/** Every line of a log has sides. */
export function rowsOf({ sides }: Iteration): Rows & { rhsUpper: number[] } {
  const { lower, upper } = sides as Sides;
  const senses = Array.from(
    lower,
    (side, row): Sense => (upper[row] === Infinity ? ">=" : side === -Infinity ? "<=" : "="),
  );
  return {
    senses,
    rhs: senses.map((sense, row) => (sense === "<=" ? upper : lower)[row]),
    rhsUpper: Array.from(upper),
  };
}
