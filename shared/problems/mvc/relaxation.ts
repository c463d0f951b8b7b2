import { type Adjacency, mirrors } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { findComponents } from "../common/parts.ts";
import { fromFlags } from "../common/subsets.ts";

const EFFORT_NS = 4;

/**
 * Nodes that some optimal cover holds, by the Nemhauser-Trotter theorem: those at 1 in an optimum of the
 * linear relaxation. Bipartite components are settled whole. Gives null if the work runs out first.
 */
export function settledByRelaxation(graph: Adjacency, weights: Float64Array, work: Work): Int32Array | null {
  const flow = new DoubleCoverFlow(graph, weights);
  work.spend(3000 + 20 * weights.length + 6 * graph.targets.length);
  while (flow.layer()) {
    flow.augment();
    work.spend(flow.effort * EFFORT_NS);
    flow.effort = 0;
    if (work.exhausted) return null;
  }
  const { labels, depths } = findComponents(graph, work);
  const odd = new Uint8Array(weights.length);
  for (let node = 0; node < weights.length; node++) {
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1] && !odd[labels[node]]; entry++) {
      if (depths[node] === depths[graph.targets[entry]]) odd[labels[node]] = 1;
    }
  }
  // The minimum cut covers the double graph with the unreached left copies and the reached right ones.
  // A bipartite component stands twice in that graph, and either of the two gives its exact cover.
  const settled = new Uint8Array(weights.length);
  for (let node = 0; node < weights.length; node++) {
    const left = flow.leftLevels[node] < 0;
    const right = flow.rightLevels[node] >= 0;
    if (odd[labels[node]] ? left && right : depths[node] % 2 ? left : right) settled[node] = 1;
  }
  work.spend(flow.effort * EFFORT_NS);
  return fromFlags(settled);
}

/** Dinic's maximum flow from a left copy of each node to the right copies of its neighbours. */
class DoubleCoverFlow {
  effort = 0;
  /** Distances from the unspent supply, or -1. */
  readonly leftLevels: Int32Array;
  readonly rightLevels: Int32Array;
  private readonly graph: Adjacency;
  private readonly mirror: Int32Array;
  private readonly supply: Float64Array;
  private readonly demand: Float64Array;
  /** What the row's right copy receives from the entry's left copy. */
  private readonly received: Float64Array;
  private readonly leftNext: Int32Array;
  private readonly rightNext: Int32Array;
  /** The search's queue, and then the path's left copies. */
  private readonly nodes: Int32Array;

  constructor(graph: Adjacency, weights: Float64Array) {
    const size = weights.length;
    this.graph = graph;
    this.mirror = mirrors(graph);
    this.supply = weights.slice();
    this.demand = weights.slice();
    this.received = new Float64Array(graph.targets.length);
    this.leftLevels = new Int32Array(size);
    this.rightLevels = new Int32Array(size);
    this.leftNext = new Int32Array(size + 1);
    this.rightNext = new Int32Array(size + 1);
    this.nodes = new Int32Array(size);
  }

  /** Labels all that the supply can reach, and says whether that includes unmet demand. */
  layer(): boolean {
    const { leftLevels, rightLevels, nodes, received } = this;
    const { offsets, targets } = this.graph;
    leftLevels.fill(-1);
    rightLevels.fill(-1);
    let tail = 0;
    for (let node = 0; node < nodes.length; node++) {
      if (this.supply[node] === 0) continue;
      leftLevels[node] = 0;
      nodes[tail++] = node;
    }
    let open = false;
    let effort = 100 + nodes.length;
    for (let head = 0; head < tail; head++) {
      const left = nodes[head];
      effort += 4 + offsets[left + 1] - offsets[left];
      for (let entry = offsets[left]; entry < offsets[left + 1]; entry++) {
        const right = targets[entry];
        if (rightLevels[right] >= 0) continue;
        rightLevels[right] = leftLevels[left];
        if (this.demand[right] > 0) open = true;
        effort += 4 + offsets[right + 1] - offsets[right];
        for (let back = offsets[right]; back < offsets[right + 1]; back++) {
          if (received[back] === 0 || leftLevels[targets[back]] >= 0) continue;
          leftLevels[targets[back]] = leftLevels[left] + 1;
          nodes[tail++] = targets[back];
        }
      }
    }
    this.effort += effort;
    return open;
  }

  /** Sends flow down the levels until every path is blocked. */
  augment(): void {
    this.leftNext.set(this.graph.offsets);
    this.rightNext.set(this.graph.offsets);
    for (let source = 0; source < this.nodes.length; source++) {
      while (this.supply[source] > 0) {
        const depth = this.findPath(source);
        if (depth < 0) break;
        this.send(depth);
      }
    }
  }

  /** Leaves the path in `nodes` and the two cursors. Returns the place of its last left copy, or -1. */
  private findPath(source: number): number {
    const { leftLevels, rightLevels, leftNext, rightNext, nodes, received } = this;
    const { offsets, targets } = this.graph;
    nodes[0] = source;
    let depth = 0;
    while (depth >= 0) {
      const left = nodes[depth];
      this.effort += 2;
      if (leftNext[left] === offsets[left + 1]) {
        leftLevels[left] = -1;
        depth--;
        continue;
      }
      const right = targets[leftNext[left]];
      if (rightLevels[right] === depth) {
        if (this.demand[right] > 0) return depth;
        let back = rightNext[right];
        const end = offsets[right + 1];
        while (back < end && (received[back] === 0 || leftLevels[targets[back]] !== depth + 1)) back++;
        this.effort += back - rightNext[right];
        rightNext[right] = back;
        if (back < end) {
          nodes[++depth] = targets[back];
          continue;
        }
      }
      leftNext[left]++;
    }
    return -1;
  }

  private send(depth: number): void {
    const { leftNext, rightNext, nodes, received } = this;
    const { targets } = this.graph;
    const sink = targets[leftNext[nodes[depth]]];
    let amount = Math.min(this.supply[nodes[0]], this.demand[sink]);
    for (let at = 0; at < depth; at++) {
      amount = Math.min(amount, received[rightNext[targets[leftNext[nodes[at]]]]]);
    }
    for (let at = 0; at <= depth; at++) {
      const entry = leftNext[nodes[at]];
      received[this.mirror[entry]] += amount;
      if (at < depth) received[rightNext[targets[entry]]] -= amount;
    }
    this.supply[nodes[0]] -= amount;
    this.demand[sink] -= amount;
    this.effort += 6 * (depth + 1);
  }
}
