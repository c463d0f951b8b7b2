import type { WeightedAdjacency } from "../../graph/adjacency.ts";

export interface CutInstance {
  /** Each edge stands once in both of its nodes' rows. Repeats are added up, and loops dropped. */
  graph: WeightedAdjacency;
}
