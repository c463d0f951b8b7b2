import type { Adjacency } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import type { Forcing } from "../common/contracts.ts";
import { type Components, nodesOf, subgraph } from "../common/parts.ts";
import { valuesAt } from "../common/subsets.ts";
import type { Input } from "../problem.ts";

/** A graph as the caller sent it, for a cover, an independent set or a clique. */
export type GraphInput = Input & Forcing;

/** What the solver works on: whole, positive node weights, and rows in ascending order. */
export interface CoverGraph {
  graph: Adjacency;
  weights: Float64Array;
}

export interface CoverInstance {
  /** Simple and undirected: each edge stands once in both of its nodes' rows. No edge touches a forced node. */
  graph: Adjacency;
  /** Not negative. */
  weights: Float64Array;
  /** Nodes that every cover holds: they have a loop, are included, or lie beside an excluded node. */
  forced: Int32Array;
}

/** One component, as a graph of its own. */
export function pieceOf(
  { graph, weights }: CoverGraph,
  components: Components,
  part: number,
  work: Work,
): CoverGraph {
  const nodes = nodesOf(components, part);
  return { graph: subgraph(graph, nodes, components.positions, work), weights: valuesAt(weights, nodes) };
}
