import type { Column, Rows } from "./column.ts";

export interface Candidate extends Column {
  /** At the master's own duals, whatever duals the pricer was given. */
  reducedCost: number;
  features?: number[];
}

export interface MasterColumn extends Column {
  /** Absent in a round without a solve. */
  value?: number;
  features?: number[];
}

/** A body for /select-columns. Candidates come best first, and all improve unless the problem has convexity rows. */
export interface ColumnRequest extends Rows {
  duals: number[];
  candidates: Candidate[];
  master: MasterColumn[];
  tolerance: number;
  /** These four are sent for a problem with convexity rows. */
  convexity?: number[];
  pricedAt?: number[];
  exactPricing?: boolean;
  skipSolves?: boolean;
  rowFeatures?: number[][];
  /** What the previous selection returned. */
  state?: unknown;
}

/** The answer of /select-columns, as far as the loop follows it. */
export interface Selection {
  selected: ArrayLike<number>;
  pricingDuals?: ArrayLike<number>;
  blend?: number;
  drop?: ArrayLike<number>;
  next?: "solve" | "price";
  bound?: number | null;
  state?: unknown;
}

/** After a solve, it must select at least one candidate. */
export type Strategy = (request: ColumnRequest) => Promise<Selection>;
