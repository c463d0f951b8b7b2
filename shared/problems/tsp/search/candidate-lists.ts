import type { Relaxation } from "../bound/held-karp.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import { ascending } from "../graph/radix-sort.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { TourParameters } from "../parameters.ts";

/** The most edges that a node can have. The last few places are for long-edge links. */
const WIDTH = 12;
/** Beyond this many nodes, narrower lists keep a Worker within its memory. */
const LARGE = { nodes: 60_000, width: 8 };
const MOST_PROMISING = 9;
/** A node's scale is the mean alpha of this many of its best edges, drawn towards the instance's mean. */
const SCALE_EDGES = 5;
const LOCAL_SHARE = 0.3;
/** An alpha of this many times the tree's usual cost belongs to a price that is meant to bar its edge. */
const BARRED = 100;

/** Each node's few promising edges, cheapest first, and then its long-edge links. */
export class CandidateLists {
  readonly width: number;
  /** `width` nodes a node. */
  readonly targets: Int32Array;
  /** Each candidate's cost with both penalties; Infinity fills a row that has fewer. */
  readonly costs: Float64Array;
  /** Added to every edge at a node. All tours change alike, but partial gains predict whole ones better. */
  readonly penalties: Float64Array;
  /** The unit of cost at each node: the mean alpha of its best edges. Never 0. */
  readonly scales: Float64Array;
  /** How many of each row come before the long-edge links. */
  private readonly counts: Int32Array;

  /** Gives each node its `breadth` edges of lowest alpha, and more if they promise. None may be listed twice. */
  constructor(
    graph: SymmetricInstance,
    { edges, penalties }: Relaxation,
    alphas: Float64Array,
    breadth: number,
    { promisingAlpha }: TourParameters,
  ) {
    const { size } = graph;
    this.width = size > LARGE.nodes ? LARGE.width : WIDTH;
    this.penalties = penalties;
    this.targets = new Int32Array(size * this.width);
    this.costs = new Float64Array(size * this.width).fill(Infinity);
    this.counts = new Int32Array(size);
    const order = ascending(alphas, edges.count);
    for (let slot = 0; slot < edges.count; slot++) {
      const edge = order[slot];
      if (edges.costs[edge] === FIXED || alphas[edge] === Infinity) continue;
      const a = edges.ends[2 * edge];
      const b = edges.ends[2 * edge + 1];
      const promising = alphas[edge] <= promisingAlpha * Math.abs(edges.costs[edge]);
      const most = Math.min(this.width, promising ? Math.max(breadth, MOST_PROMISING) : breadth);
      const cost = edges.costs[edge] + penalties[a] + penalties[b];
      if (this.counts[a] < most) this.insert(a, b, cost);
      if (this.counts[b] < most) this.insert(b, a, cost);
    }
    this.scales = scalesOf(graph, edges, alphas, order);
  }

  /** Replaces the long-edge links at each of their first ends. They must be listed end by end. */
  setLinks({ count, ends, costs: plainCosts }: EdgeList): void {
    const { width, targets, costs, penalties, counts } = this;
    for (let edge = 0; edge < count; ) {
      const node = ends[2 * edge];
      const row = node * width;
      let free = row + counts[node];
      for (; edge < count && ends[2 * edge] === node; edge++) {
        const other = ends[2 * edge + 1];
        let entry = row;
        while (entry < free && targets[entry] !== other) entry++;
        if (entry < free || free === row + width || plainCosts[edge] === FIXED) continue;
        targets[free] = other;
        costs[free++] = plainCosts[edge] + penalties[node] + penalties[other];
      }
      while (free < row + width) costs[free++] = Infinity;
    }
  }

  private insert(node: number, other: number, cost: number): void {
    const { targets, costs } = this;
    const row = node * this.width;
    let entry = row + this.counts[node]++;
    for (; entry > row && costs[entry - 1] > cost; entry--) {
      targets[entry] = targets[entry - 1];
      costs[entry] = costs[entry - 1];
    }
    targets[entry] = other;
    costs[entry] = cost;
  }
}

/** `order` lists the edges by alpha, so the 1-tree's own come first. */
function scalesOf(
  { size, longest }: SymmetricInstance,
  { ends, costs }: EdgeList,
  alphas: Float64Array,
  order: Int32Array,
): Float64Array {
  const scales = new Float64Array(size);
  const met = new Int32Array(size);
  let treeCost = 0;
  for (let slot = 0; slot < order.length; slot++) {
    const edge = order[slot];
    if (costs[edge] === FIXED) continue;
    if (slot < size) treeCost += Math.abs(costs[edge]);
    if (alphas[edge] === Infinity || (treeCost > 0 && alphas[edge] * size > BARRED * treeCost)) break;
    for (let end = 2 * edge; end < 2 * edge + 2; end++) {
      const node = ends[end];
      if (++met[node] <= SCALE_EDGES) scales[node] += (alphas[edge] - scales[node]) / met[node];
    }
  }
  let mean = 0;
  for (let node = 0; node < size; node++) mean += scales[node] / size;
  mean ||= longest / size;
  for (let node = 0; node < size; node++)
    scales[node] = LOCAL_SHARE * scales[node] + (1 - LOCAL_SHARE) * mean;
  return scales;
}
