import { undirected, type WeightedAdjacency } from "../../graph/adjacency.ts";
import type { Limits } from "../../support/limits.ts";
import { requireFiniteTotal, requireKind } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { Input } from "../problem.ts";
import { sumOverEdges } from "./value.ts";

export interface CutInstance {
  /** Each edge stands once in both of its nodes' rows. Repeats are added up, and loops dropped. */
  graph: WeightedAdjacency;
  /** The graph is so near the limit on edges that no memory is left for a flow. */
  fillsMemory?: boolean;
}

/** A flow takes as much memory again as the graph, and fits up to this share of the limit on edges. */
const ROOMY_SHARE = 0.7;

export function buildCut({ data }: Input, limits?: Limits): CutInstance {
  const { nodeCount, sources, targets, weights } = requireKind(data, "edges");
  if (weights) requireFiniteTotal(weights);
  const fillsMemory = limits && sources.length > ROOMY_SHARE * limits.edges;
  return { graph: undirected(nodeCount, sources, targets, weights), fillsMemory };
}

/** The graph with whole weights. Any rounding is upward, so that bounds hold for the caller's weights. */
export function inUnits(graph: WeightedAdjacency): { graph: WeightedAdjacency; unit: number } {
  // No good cut has a negative edge that outweighs all the positive ones.
  const ceiling = (): number => 2 * sumOverEdges(graph, (weight) => Math.max(0, weight));
  const { counts, unit } = toUnits(graph.weights, Math.ceil, ceiling, 2);
  return { graph: { ...graph, weights: counts }, unit };
}
