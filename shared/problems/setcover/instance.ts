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

/** Joins each set to its elements. Sets come first, then elements. */
export function bipartiteGraph({ columns, rows, costs }: SetCoverInstance): Adjacency {
  const entries = columns.targets.length;
  const targets = new Int32Array(2 * entries);
  for (let entry = 0; entry < entries; entry++) targets[entry] = columns.targets[entry] + costs.length;
  targets.set(rows.targets, entries);
  const offsets = new Int32Array(costs.length + rows.offsets.length);
  offsets.set(columns.offsets);
  for (let row = 0; row < rows.offsets.length; row++)
    offsets[costs.length + row] = rows.offsets[row] + entries;
  return { offsets, targets };
}
