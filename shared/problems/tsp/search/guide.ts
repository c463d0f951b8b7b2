import { Shortlist } from "../../../graph/costs.ts";
import { ascending, type EdgeList } from "../edge-list.ts";
import { FIXED } from "../ring.ts";

/** Where the search looks: each node's few promising edges, cheapest first. */
export interface Guide {
  width: number;
  /** `width` nodes a node. */
  targets: Int32Array;
  /** Each candidate's cost with both tolls; Infinity fills a row that has fewer. */
  costs: Float64Array;
  /** Added to every edge at a node. All tours change alike, but partial gains become more telling. */
  tolls: Float64Array;
  /** The mean rank of each node's best few edges. */
  usualRanks: Float64Array;
}

const USUAL_EDGES = 5;

/** Gives each node the `width` edges of lowest rank. No edge may be listed twice. */
export function guideFrom(edges: EdgeList, ranks: Float64Array, tolls: Float64Array, width: number): Guide {
  const size = tolls.length;
  const targets = new Int32Array(size * width);
  const costs = new Float64Array(size * width).fill(Infinity);
  const counts = new Int32Array(size);
  const usualRanks = new Float64Array(size);
  const order = ascending(ranks, edges.count);
  for (let slot = 0; slot < 2 * edges.count; slot++) {
    const edge = order[slot >> 1];
    const node = edges.ends[2 * edge + (slot & 1)];
    const other = edges.ends[2 * edge + 1 - (slot & 1)];
    if (counts[node] === width || edges.costs[edge] === FIXED || ranks[edge] === Infinity) continue;
    const free = node * width + counts[node];
    targets[free] = other;
    costs[free] = edges.costs[edge] + tolls[node] + tolls[other];
    counts[node]++;
    if (counts[node] <= USUAL_EDGES) usualRanks[node] += (ranks[edge] - usualRanks[node]) / counts[node];
  }
  const list = new Shortlist(width);
  for (let row = 0; row < targets.length; row += width) {
    list.clear();
    for (let entry = row; entry < row + width; entry++) list.offer(targets[entry], costs[entry]);
    for (let slot = 0; slot < list.length; slot++) {
      targets[row + slot] = list.items[slot];
      costs[row + slot] = list.keys[slot];
    }
  }
  return { width, targets, costs, tolls, usualRanks };
}
