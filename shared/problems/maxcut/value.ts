import type { WeightedAdjacency } from "../../graph/adjacency.ts";

export interface Cut {
  /** Each node's side, 0 or 1. */
  sides: Uint8Array;
  value: number;
}

export function cutValue(graph: WeightedAdjacency, sides: Uint8Array): number {
  let value = 0;
  for (let node = 0; node < sides.length; node++) value += cutFrom(graph, sides, node);
  return value;
}

/** The weight of a node's edges from side 1 to side 0. Counting each edge once keeps sums exact up to 2^53. */
export function cutFrom(
  { offsets, targets, weights }: WeightedAdjacency,
  sides: Uint8Array,
  node: number,
): number {
  if (sides[node] === 0) return 0;
  let value = 0;
  for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
    value += (1 - sides[targets[entry]]) * weights[entry];
  }
  return value;
}

/** Adds up a function of the weights, over each edge once. */
export function sumOverEdges(
  { offsets, targets, weights }: WeightedAdjacency,
  term: (weight: number) => number,
): number {
  let sum = 0;
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (targets[entry] > node) sum += term(weights[entry]);
    }
  }
  return sum;
}
