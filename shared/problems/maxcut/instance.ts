import { undirected, type WeightedAdjacency } from "../../graph/adjacency.ts";
import { requireFiniteTotal, requireKind } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { Input } from "../problem.ts";
import { sumOverEdges } from "./value.ts";

export interface CutInstance {
  /** Each edge stands once in both of its nodes' rows. Repeats are added up, and loops dropped. */
  graph: WeightedAdjacency;
}

export function buildCut({ data }: Input): CutInstance {
  const { nodeCount, sources, targets, weights } = requireKind(data, "edges");
  if (weights) requireFiniteTotal(weights);
  return { graph: undirected(nodeCount, sources, targets, weights) };
}

/** The graph with whole weights. Any rounding is upward, so that bounds hold for the caller's weights. */
export function inUnits(graph: WeightedAdjacency): { graph: WeightedAdjacency; unit: number } {
  // No good cut has a negative edge that outweighs all the positive ones.
  const ceiling = (): number => 2 * sumOverEdges(graph, (weight) => Math.max(0, weight));
  const { counts, unit } = toUnits(graph.weights, Math.ceil, ceiling, 2);
  return { graph: { ...graph, weights: counts }, unit };
}
