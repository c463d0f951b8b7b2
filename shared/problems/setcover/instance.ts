import type { Adjacency } from "../../graph/adjacency.ts";

export interface SetCoverInstance {
  /** Each set's elements, without repeats. */
  members: Adjacency;
  /** Each element's sets; never empty. */
  holders: Adjacency;
  /** Not negative. */
  costs: Float64Array;
}
