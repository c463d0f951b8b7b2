import { type Column, type ColumnProblem, reducedCost } from "./column.ts";
import type { ColumnRequest } from "./strategy.ts";

/** What one call of the pricer gave, best first. */
export interface Pool<C> {
  priced: { column: C; reducedCost: number }[];
  pricedAt: number[];
  /** Whether any column improves at the duals of the request. */
  improves: boolean;
}

/** Prices at `point`. Columns that do not improve at `duals` are kept only for the Lagrangian bound. */
export function poolOf<C extends Column>(
  problem: ColumnProblem<C>,
  point: number[],
  duals: number[],
): Pool<C> {
  const { convexity, tolerance } = problem;
  const priced = problem
    .price(point)
    .map((column) => ({ column, reducedCost: reducedCost(column, duals) }))
    .filter(({ reducedCost }) => convexity || reducedCost < -tolerance)
    .sort((a, b) => a.reducedCost - b.reducedCost);
  return { priced, pricedAt: point, improves: priced.length > 0 && priced[0].reducedCost < -tolerance };
}

/** `values` are absent in a round without a solve. */
export function buildRequest<C extends Column>(
  problem: ColumnProblem<C>,
  {
    columns,
    duals,
    values,
    pricedAt = duals,
  }: { columns: C[]; duals: number[]; values?: Float64Array; pricedAt?: number[] },
  pool: Pool<C>["priced"],
  withFeatures = false,
): ColumnRequest {
  const { rhs, rhsUpper, senses, tolerance, convexity } = problem;
  const describe = withFeatures ? problem.features : undefined;
  // The reader makes a pass over all columns for each field that one has, even an undefined one.
  const withExtras = <Sent>(sent: Sent, column: C): Sent =>
    describe || column.lower !== undefined || column.upper !== undefined
      ? { ...sent, lower: column.lower, upper: column.upper, features: describe?.(column) }
      : sent;
  return {
    duals,
    candidates: pool.map(({ column, reducedCost }) => {
      const { cost, rows, coefs } = column;
      return withExtras({ cost, rows, coefs, reducedCost }, column);
    }),
    master: columns.map((column, position) => {
      const { cost, rows, coefs, lower = 0 } = column;
      return withExtras({ cost, rows, coefs, value: values && Math.max(lower, values[position]) }, column);
    }),
    rhs,
    rhsUpper,
    senses,
    tolerance,
    ...(convexity && { convexity, pricedAt, exactPricing: true, skipSolves: true }),
  };
}
