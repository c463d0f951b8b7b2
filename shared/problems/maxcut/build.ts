import { undirected } from "../../graph/adjacency.ts";
import { requireFiniteTotal, requireKind } from "../common/subsets.ts";
import type { Input } from "../problem.ts";
import type { CutInstance } from "./instance.ts";

export function buildCut({ data }: Input): CutInstance {
  const { nodeCount, sources, targets, weights } = requireKind(data, "edges");
  if (weights) requireFiniteTotal(weights);
  return { graph: undirected(nodeCount, sources, targets, weights) };
}
