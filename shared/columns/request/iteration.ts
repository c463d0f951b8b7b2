/** Sparse columns: column c has `rows[offsets[c]]` up to `offsets[c + 1]`, each row at most once. */
export interface Columns {
  offsets: Int32Array;
  rows: Int32Array;
  coefs: Float64Array;
  costs: Float64Array;
  /** At the duals of the master as solved. */
  reducedCosts: Float64Array;
  /** In the master's solution; zero for a candidate. */
  values: Float64Array;
  /** Infinite where there is no bound. */
  lowers: Float64Array;
  uppers: Float64Array;
  /** 1 where the caller lets the column be dropped, 0 where it does not, and NaN where it does not say. */
  removables: Float64Array;
  /** The caller's own, `featureCount` a column. */
  features: Float32Array;
  featureCount: number;
}

/** The least and greatest activity of each row. They are equal if the caller sent `rhs` without `senses`. */
export interface Sides {
  lower: Float64Array;
  upper: Float64Array;
}

/** One round of column generation, always as a minimisation. */
export interface Iteration {
  duals: Float64Array;
  candidates: Columns;
  master: Columns;
  sides: Sides | null;
  /** 1 for >=, -1 for <=, and else 0: the sign that the row's dual must have. */
  senses: Int8Array | null;
  /** The rows that each belong to one subproblem, if the caller names them. */
  convexity: Int32Array | null;
  /** The duals that the candidates were priced at, if the caller sends them. */
  pricedAt: Float64Array | null;
  /** The caller's own, `featureCount` a row. */
  rowFeatures: Pick<Columns, "features" | "featureCount">;
  tolerance: number;
}
