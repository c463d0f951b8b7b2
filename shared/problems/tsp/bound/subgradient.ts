/**
 * The step of the subgradient ascent on Held-Karp penalties. It has momentum, and a rate for each penalty
 * that adapts to the sign of its subgradient, as in Jacobs, "Increased Rates of Convergence Through
 * Learning Rate Adaptation", 1988. Ours also moves whole single-linkage clusters.
 */
import { sequence } from "../../../graph/adjacency.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import { ascending } from "../graph/radix-sort.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";

/** How much of a node's step size follows its own edges, and not the tree's usual one. */
const LOCAL_SHARE = 0.7;
/** A cluster's step size, as a share of how far it stands apart. */
const CLUSTER_SHARE = 0.6;
/** A rate grows while the excess keeps its sign and shrinks when it turns, less so under momentum. */
const RATE_GROWTH = 0.28;
const RATE_DECAY = 0.42;
const HIGHEST_RATE = 4;
/** The subgradient is clipped to this. */
const MOST_EXCESS = 3;

/** The momentum and rate of each node and cluster, for one range of nodes. */
interface Side {
  from: number;
  to: number;
  directions: Float64Array;
  rates: Float64Array;
}

/**
 * Moves penalties up where a 1-tree has too many edges, node by node and cluster by cluster, each at its own
 * rate. A far-off cluster needs all of its penalties moved together by about its distance from the rest, which
 * steps of single nodes take thousands of rounds to do.
 */
export class SubgradientAscent {
  private readonly size: number;
  private readonly momentum: number;
  /** The single-linkage clusters: nodes come first, then each cluster after its two parts. */
  private readonly parents: Int32Array;
  /** The length of each one's step, as a multiple of the tree's usual edge. */
  private readonly stepSizes: Float64Array;
  private readonly sums: Float64Array;
  private readonly sides: Side[];

  constructor({ size, doubled }: SymmetricInstance, tree: EdgeList, momentum: number) {
    this.size = size;
    this.momentum = momentum;
    // One more slot of `sums` stands as the parent of those that have none.
    this.parents = new Int32Array(2 * size).fill(2 * size);
    this.stepSizes = new Float64Array(2 * size);
    this.sums = new Float64Array(2 * size + 1);
    // Leaving a cluster and entering it can differ in cost, so each has its own steps.
    const limits = doubled ? [0, size / 2, size] : [0, size];
    this.sides = limits.slice(1).map((to, side) => ({
      from: limits[side],
      to,
      directions: new Float64Array(2 * size),
      rates: new Float64Array(2 * size).fill(1),
    }));
    const usual = usualCost(tree) || 1;
    this.measureNodes(tree, usual);
    this.linkClusters(tree, usual);
  }

  /** `length` is the step of a node whose edges are of the usual cost. */
  step(excess: Int32Array, penalties: Float64Array, length: number): void {
    const { size, momentum, parents, stepSizes, sums } = this;
    const growth = RATE_GROWTH * (1 - momentum);
    const decay = RATE_DECAY * (1 - momentum);
    for (const { from, to, directions, rates } of this.sides) {
      sums.fill(0);
      for (let node = from; node < to; node++) sums[node] = excess[node];
      for (let part = 0; part < 2 * size; part++) sums[parents[part]] += sums[part];
      sums[2 * size] = 0;
      // From the top down, replace each part's excess by its own step plus those of the clusters that hold it.
      for (let part = 2 * size - 1; part >= 0; part--) {
        const push = Math.max(-MOST_EXCESS, Math.min(MOST_EXCESS, sums[part] | 0));
        const agreement = push * directions[part];
        const rate = rates[part] * (1 + growth * +(agreement > 0) - decay * +(agreement < 0));
        rates[part] = Math.min(rate, HIGHEST_RATE);
        directions[part] = momentum * directions[part] + (1 - momentum) * push;
        sums[part] = stepSizes[part] * rates[part] * directions[part] + sums[parents[part]];
      }
      for (let node = from; node < to; node++) penalties[node] += length * sums[node];
    }
  }

  private measureNodes({ count, ends, costs }: EdgeList, usual: number): void {
    const { size, stepSizes } = this;
    const degrees = new Int32Array(size);
    for (let end = 0; end < 2 * count; end++) {
      if (costs[end >> 1] === FIXED) continue;
      stepSizes[ends[end]] += Math.abs(costs[end >> 1]) / usual;
      degrees[ends[end]]++;
    }
    for (let node = 0; node < size; node++) {
      stepSizes[node] =
        1 - LOCAL_SHARE + LOCAL_SHARE * (degrees[node] > 0 ? stepSizes[node] / degrees[node] : 1);
    }
  }

  private linkClusters({ count, ends, costs }: EdgeList, usual: number): void {
    const { size, parents, stepSizes } = this;
    const heights = new Float64Array(2 * size).fill(FIXED);
    const tops = sequence(2 * size);
    const order = ascending(costs, count);
    const topOf = (node: number): number => {
      for (; tops[node] !== node; node = tops[node]) tops[node] = tops[tops[node]];
      return node;
    };
    const adopt = (part: number, cluster: number): void => {
      tops[part] = parents[part] = cluster;
      if (heights[part] > FIXED)
        stepSizes[part] = (CLUSTER_SHARE * (heights[cluster] - heights[part])) / usual;
    };
    for (let rank = 0, cluster = size; rank < count; rank++) {
      const a = topOf(ends[2 * order[rank]]);
      const b = topOf(ends[2 * order[rank] + 1]);
      if (a === b) continue;
      heights[cluster] = costs[order[rank]];
      adopt(a, cluster);
      adopt(b, cluster++);
    }
  }
}

/** The mean size of a tree's costs, without its fixed edges. */
export function usualCost({ count, costs }: EdgeList): number {
  let sum = 0;
  let real = 0;
  for (let edge = 0; edge < count; edge++) {
    if (costs[edge] === FIXED) continue;
    sum += Math.abs(costs[edge]);
    real++;
  }
  return sum / Math.max(1, real);
}
