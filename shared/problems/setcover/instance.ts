import type { Adjacency } from "../../graph/adjacency.ts";
import type { Forcing } from "../common/contracts.ts";
import type { Input } from "../problem.ts";

export type SetCoverInput = Input & Forcing;

/** The covering matrix, which has a column for each set and a row for each element. */
export interface SetCoverInstance {
  /** Each set's elements, without repeats. */
  columns: Adjacency;
  /** Each element's sets; never empty. */
  rows: Adjacency;
  /** Not negative. */
  costs: Float64Array;
}
