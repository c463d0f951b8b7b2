/**
 * Alpha-nearness: Helsgaun, "An Effective Implementation of the Lin-Kernighan Traveling Salesman
 * Heuristic", 2000. Ours covers the candidate edges only, by one run of Kruskal's method.
 */
import { sequence } from "../../../graph/adjacency.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import { ascending } from "../graph/radix-sort.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";
import { specialNodeOf } from "./one-tree.ts";

/**
 * How much dearer the cheapest 1-tree gets if it must hold the edge. That is
 * the edge's cost less the dearest on the tree's path between its ends.
 */
export function alphaNearness(
  graph: SymmetricInstance,
  edges: EdgeList,
  penalties: Float64Array,
): Float64Array {
  const { count, ends } = edges;
  const keys = edges.penalised(penalties);
  // Kruskal's forest, never compressed: each link keeps the cost at which it was made.
  const parents = sequence(graph.size);
  const sizes = new Int32Array(graph.size).fill(1);
  const linkKeys = new Float64Array(graph.size);
  const alphas = new Float64Array(count);
  const special = specialNodeOf(graph);
  let specialEdges = 0;
  let specialKey = FIXED;
  const order = ascending(keys, count);
  for (let slot = 0; slot < count; slot++) {
    const edge = order[slot];
    let a = ends[2 * edge];
    let b = ends[2 * edge + 1];
    if (a === special || b === special) {
      if (specialEdges++ < 2) specialKey = keys[edge];
      else alphas[edge] = keys[edge] - specialKey;
      continue;
    }
    let dearest = FIXED;
    while (a !== b) {
      if (sizes[a] > sizes[b]) [a, b] = [b, a];
      if (parents[a] === a) break;
      dearest = Math.max(dearest, linkKeys[a]);
      a = parents[a];
    }
    if (a === b) {
      alphas[edge] = keys[edge] - dearest;
      continue;
    }
    while (parents[b] !== b) b = parents[b];
    parents[a] = b;
    sizes[b] += sizes[a];
    linkKeys[a] = keys[edge];
  }
  return alphas;
}
