import type { Adjacency } from "../../graph/adjacency.ts";

/** The covering matrix, which has a column for each set and a row for each element. */
export interface SetCoverInstance {
  /** Each set's elements, without repeats. */
  columns: Adjacency;
  /** Each element's sets; never empty. */
  rows: Adjacency;
  /** Not negative. */
  costs: Float64Array;
}
