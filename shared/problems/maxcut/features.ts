import { rowCount, type WeightedAdjacency } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { findComponents } from "../common/parts.ts";

/** The node with the largest share of all the edges, as the mean of its shares by number and by weight. */
export function findHub({ offsets, weights }: WeightedAdjacency, work: Work): { hub: number; share: number } {
  let total = 0;
  for (let entry = 0; entry < weights.length; entry++) total += Math.abs(weights[entry]);
  const found = { hub: 0, share: 0 };
  for (let node = 0; node + 1 < offsets.length; node++) {
    let weight = 0;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) weight += Math.abs(weights[entry]);
    const share = weight / total + (offsets[node + 1] - offsets[node]) / weights.length;
    if (share > found.share) Object.assign(found, { hub: node, share });
  }
  work.spend(200 + 5 * offsets.length + 2 * weights.length);
  return found;
}

/** Numbers free of units that tell one kind of graph from another. Sizes and ratios are natural logarithms. */
export type Shape = {
  size: number;
  hubShare: number;
  density: number;
  degree: number;
  /** Mean squares over squared means. */
  degreeSpread: number;
  weightSpread: number;
  /** From -1, where all edges attract, to 1. */
  meanSign: number;
  /** The largest component, and the depth of a breadth-first search over log2 of that. Both without the hub. */
  largestPart: number;
  diameter: number;
};

const SAMPLED_NODES = 64;

export function describe(graph: WeightedAdjacency, work: Work): Shape {
  const { offsets, targets, weights } = graph;
  const size = Math.max(2, rowCount(graph));
  const { hub, share } = findHub(graph, work);
  const sums = { nodes: 0, squaredDegrees: 0, entries: 0, weights: 0, magnitudes: 0, squares: 0 };
  for (let node = 0; node < rowCount(graph); node += Math.ceil(size / SAMPLED_NODES)) {
    if (node === hub) continue;
    sums.nodes++;
    sums.squaredDegrees += (offsets[node + 1] - offsets[node]) ** 2;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      sums.entries++;
      if (targets[entry] === hub) continue;
      sums.weights += weights[entry];
      sums.magnitudes += Math.abs(weights[entry]);
      sums.squares += weights[entry] ** 2;
    }
  }
  // With loops for its edges, the hub is no short cut between its neighbours.
  const { members, depths } = findComponents(
    { offsets, targets: targets.slice().fill(hub, offsets[hub], offsets[hub + 1]) },
    work,
  );
  const largest = members.offsets.reduce(
    (most, end, at, ends) => Math.max(most, end - (ends[at - 1] ?? 0)),
    2,
  );
  const depth = depths.reduce((most, each) => Math.max(most, each), 0);
  work.spend(500 + 5 * size + 4 * sums.entries);
  return {
    size: Math.log(size),
    hubShare: share,
    density: targets.length / size / (size - 1),
    degree: Math.log1p(targets.length / size),
    degreeSpread: Math.log((sums.squaredDegrees * sums.nodes) / sums.entries ** 2 || 1),
    weightSpread: Math.log((sums.squares * sums.entries) / sums.magnitudes ** 2 || 1),
    meanSign: sums.weights / sums.magnitudes || 0,
    largestPart: Math.log(largest),
    diameter: Math.log(Math.max(1, depth) / Math.log2(largest)),
  };
}
