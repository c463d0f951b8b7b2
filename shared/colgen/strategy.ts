import type { Column, Rows } from "./column.ts";

export interface Candidate extends Column {
  /** At the master's own duals, whatever duals the pricer was given. */
  reducedCost: number;
  upper?: number;
  features?: number[];
}

export interface MasterColumn extends Column {
  value: number;
  upper?: number;
  features?: number[];
}

/** A body for /select-columns. The loop offers only improving candidates, best first. */
export interface ColumnRequest extends Rows {
  duals: number[];
  candidates: Candidate[];
  master: MasterColumn[];
  tolerance: number;
  /** What the previous selection returned. */
  state?: unknown;
}

/** The answer of /select-columns, as far as the loop follows it. */
export interface Selection {
  selected: ArrayLike<number>;
  pricingDuals?: ArrayLike<number>;
  blend?: number;
  drop?: ArrayLike<number>;
  state?: unknown;
}

/** Must select at least one candidate. */
export type Strategy = (request: ColumnRequest) => Promise<Selection>;
