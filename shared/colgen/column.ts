export type Sense = "=" | ">=" | "<=" | "range";

/** A variable of the master. Coefficients default to 1, and a repeated row adds up. */
export interface Column {
  cost: number;
  rows: number[];
  coefs?: number[];
  lower?: number;
  upper?: number;
  /** It only keeps the master feasible, and is part of no real solution. */
  artificial?: boolean;
}

export interface Rows {
  rhs: number[];
  senses: Sense[];
  /** The upper side of each "range" row, whose lower side is in `rhs`. */
  rhsUpper?: number[];
}

/** A minimisation over more columns than can be listed. */
export interface ColumnProblem<C extends Column = Column> extends Rows {
  /** A column improves if its reduced cost is below minus this. */
  tolerance: number;
  /**
   * The rows that each belong to one subproblem. Naming them promises that `price` returns the best column of
   * every subproblem that has an improving one, and lets a strategy price without solving the master.
   */
  convexity?: number[];
  /** They make the first master feasible. */
  initialColumns: C[];
  /** A pool of distinct columns that improve at `duals`. Empty only if there is no such column. */
  price(duals: ArrayLike<number>): C[];
  /** The paper's features of this family, each of about unit size. */
  features?(column: C): number[];
}

export function reducedCost({ cost, rows, coefs }: Column, duals: ArrayLike<number>): number {
  let result = cost;
  if (coefs) for (let at = 0; at < rows.length; at++) result -= coefs[at] * duals[rows[at]];
  else for (let at = 0; at < rows.length; at++) result -= duals[rows[at]];
  return result;
}

export function blendDuals(centre: ArrayLike<number>, duals: number[], blend: number): number[] {
  return duals.map((dual, row) => blend * centre[row] + (1 - blend) * dual);
}
