import { identity } from "../../../graph/costs.ts";
import { ascending, type EdgeList } from "../edge-list.ts";
import { FIXED } from "../ring.ts";

const CLUSTER_WEIGHT = 0.4;

/**
 * The single-linkage clusters of a spanning tree. A far-off cluster needs all of its tolls moved together
 * by about its distance from the rest, which steps node by node take thousands of rounds to do.
 */
export class Clusters {
  private readonly size: number;
  /** Nodes come first, then each cluster after its two parts. -1 where there is no parent. */
  private readonly parents: Int32Array;
  /** How far each stands apart, as a multiple of the tree's usual edge. A node counts 1. */
  private readonly weights: Float64Array;
  private readonly sums: Float64Array;

  constructor({ count, ends, costs }: EdgeList, size: number) {
    this.size = size;
    this.parents = new Int32Array(2 * size).fill(-1);
    this.weights = new Float64Array(2 * size).fill(1, 0, size);
    this.sums = new Float64Array(2 * size);
    const heights = new Float64Array(2 * size);
    const tops = identity(2 * size);
    const topOf = (node: number): number => {
      for (; tops[node] !== node; node = tops[node]) tops[node] = tops[tops[node]];
      return node;
    };
    let next = size;
    let total = 0;
    let real = 0;
    for (const edge of ascending(costs, count)) {
      const parts = [topOf(ends[2 * edge]), topOf(ends[2 * edge + 1])];
      if (parts[0] === parts[1]) continue;
      heights[next] = costs[edge];
      if (costs[edge] > FIXED) {
        total += Math.abs(costs[edge]);
        real++;
      }
      for (const part of parts) tops[part] = this.parents[part] = next;
      next++;
    }
    const usual = total / real || 1;
    for (let cluster = size; cluster < next; cluster++) {
      const parent = this.parents[cluster];
      if (parent < 0 || heights[cluster] === FIXED) continue;
      this.weights[cluster] = (CLUSTER_WEIGHT * Math.max(0, heights[parent] - heights[cluster])) / usual;
    }
  }

  /**
   * Sets the push of each node in a range to the weighted excess, within that range, of every cluster
   * around it. Returns the slope of the bound along those pushes.
   */
  spread(excess: Int32Array, pushes: Float64Array, from: number, to: number): number {
    const { size, parents, weights, sums } = this;
    sums.fill(0);
    for (let node = from; node < to; node++) sums[node] = excess[node];
    let slope = 0;
    for (let part = 0; part < 2 * size; part++) {
      if (parents[part] >= 0) sums[parents[part]] += sums[part];
      slope += weights[part] * sums[part] * sums[part];
    }
    for (let part = 2 * size - 1; part >= 0; part--) {
      sums[part] = weights[part] * sums[part] + (parents[part] >= 0 ? sums[parents[part]] : 0);
    }
    pushes.set(sums.subarray(from, to), from);
    return slope;
  }
}
