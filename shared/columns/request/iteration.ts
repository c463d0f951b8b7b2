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
  /** Infinity where there is no bound. */
  uppers: Float64Array;
  /** The caller's own, `featureCount` a column. */
  features: Float32Array;
  featureCount: number;
}

/** One round of column generation, always as a minimisation. */
export interface Iteration {
  duals: Float64Array;
  candidates: Columns;
  master: Columns;
  rhs: Float64Array | null;
  /** 1 for >=, 0 for =, -1 for <=: the sign that the row's dual must have. */
  senses: Int8Array | null;
  tolerance: number;
}
