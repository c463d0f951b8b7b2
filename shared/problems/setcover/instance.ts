import type { Adjacency } from "../../graph/adjacency.ts";

export interface SetCoverInstance {
  /** Each set's elements, without repeats. */
  columns: Adjacency;
  /** Each element's sets; never empty. */
  rows: Adjacency;
  /** Not negative. */
  costs: Float64Array;
}
