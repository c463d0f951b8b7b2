/** A parsed request's master, in the form that the loop and HiGHS are given. */
import type { Column, Rows, Sense } from "../../shared/colgen/column.ts";
import type { Columns, Iteration, Sides } from "../../shared/columns/request/iteration.ts";

/** A request writes a missing side as a large number. */
const NO_SIDE = -1e30;

export type LoggedColumn = Column & { features?: number[] };

export function columnsOf(columns: Columns): LoggedColumn[] {
  const { offsets, rows, coefs, costs, lowers, uppers } = columns;
  const features = featureLists(columns);
  return Array.from(costs, (cost, column) => ({
    cost,
    rows: Array.from(rows.subarray(offsets[column], offsets[column + 1])),
    coefs: Array.from(coefs.subarray(offsets[column], offsets[column + 1])),
    lower: lowers[column] || undefined,
    upper: uppers[column] < Infinity ? uppers[column] : undefined,
    features: features?.[column],
  }));
}

export function featureLists({ features, featureCount }: Iteration["rowFeatures"]): number[][] | undefined {
  if (featureCount === 0) return undefined;
  const length = features.length / featureCount;
  return Array.from({ length }, (_, at) =>
    Array.from(features.subarray(at * featureCount, (at + 1) * featureCount)),
  );
}

/** Every line of a log has sides. */
export function rowsOf({ sides }: Iteration): Rows {
  const { lower, upper } = sides as Sides;
  const senses = Array.from(lower, (side, row): Sense => {
    if (upper[row] === Infinity) return ">=";
    return side === -Infinity ? "<=" : side < upper[row] ? "range" : "=";
  });
  const rhs = senses.map((sense, row) => (sense === "<=" ? upper[row] : Math.max(NO_SIDE, lower[row])));
  return { senses, rhs, rhsUpper: senses.includes("range") ? Array.from(upper) : undefined };
}
