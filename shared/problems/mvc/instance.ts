import type { Adjacency } from "../../graph/adjacency.ts";

export interface CoverInstance {
  /** Simple and undirected: each edge stands once in both of its nodes' rows. No edge touches a forced node. */
  graph: Adjacency;
  /** Not negative. */
  weights: Float64Array;
  /** Nodes with a loop, which every cover holds. */
  forced: Int32Array;
}
