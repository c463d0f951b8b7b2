import type { WeightedAdjacency } from "../../graph/adjacency.ts";

/** The weight of the edges between nodes of different flags. */
export function cutValue(graph: WeightedAdjacency, sides: Uint8Array): number {
  let twice = 0;
  for (let node = 0; node < sides.length; node++) twice += cutAt(graph, sides, node);
  return twice / 2;
}

/** The weight of one node's cut edges. */
export function cutAt(
  { offsets, targets, weights }: WeightedAdjacency,
  sides: Uint8Array,
  node: number,
): number {
  let value = 0;
  for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
    value += (sides[node] ^ sides[targets[entry]]) * weights[entry];
  }
  return value;
}
