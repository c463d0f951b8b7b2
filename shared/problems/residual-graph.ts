import type { Adjacency } from "../graph/adjacency.ts";
import { toFlags } from "./common/subsets.ts";

/** A node's score is taken to hold while it has lost no more than this share of its neighbours. */
const TOLERATED_LOSS = 1 / 16;

/** The part of a graph that is still undecided, numbered afresh for each observation. */
export class ResidualGraph {
  /** Each observed node's number in the whole graph. */
  nodes: Int32Array = new Int32Array(0);
  /** How many undecided neighbours each node has. */
  readonly degrees: Int32Array;
  readonly removed: Uint8Array;
  private readonly graph: Adjacency;
  private readonly local: Int32Array;
  private observedOffsets: Int32Array = new Int32Array(1);

  constructor(graph: Adjacency) {
    const size = graph.offsets.length - 1;
    this.graph = graph;
    this.degrees = new Int32Array(size).map((_, node) => graph.offsets[node + 1] - graph.offsets[node]);
    this.removed = new Uint8Array(size);
    this.local = new Int32Array(size);
  }

  remove(node: number): void {
    const { offsets, targets } = this.graph;
    this.removed[node] = 1;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) this.degrees[targets[entry]]--;
  }

  /** Whether removals have changed this node of the last observation since. */
  isTouched(observed: number): boolean {
    const node = this.nodes[observed];
    const seenDegree = this.observedOffsets[observed + 1] - this.observedOffsets[observed];
    return this.removed[node] === 1 || this.degrees[node] < seenDegree * (1 - TOLERATED_LOSS);
  }

  /**
   * The remaining nodes that `isWanted`, in order, and the edges among them. Every remaining node with
   * a remaining neighbour must be wanted. `entries` gives each edge's place in the whole graph.
   */
  observe(isWanted: (node: number) => boolean): Adjacency & { entries: Int32Array } {
    const { graph, removed, local } = this;
    const kept = new Int32Array(removed.length);
    let count = 0;
    let entryCount = 0;
    for (let node = 0; node < removed.length; node++) {
      if (removed[node] || !isWanted(node)) continue;
      local[node] = count;
      kept[count++] = node;
      entryCount += this.degrees[node];
    }
    this.nodes = kept.subarray(0, count);
    const offsets = new Int32Array(count + 1);
    const targets = new Int32Array(entryCount);
    const entries = new Int32Array(entryCount);
    let end = 0;
    for (let observed = 0; observed < count; observed++) {
      const node = kept[observed];
      for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
        if (removed[graph.targets[entry]]) continue;
        entries[end] = entry;
        targets[end++] = local[graph.targets[entry]];
      }
      offsets[observed + 1] = end;
    }
    this.observedOffsets = offsets;
    return { offsets, targets, entries };
  }

  /** 1 for each of the first `count` observed nodes that the solution lists. */
  listedIn(solution: Int32Array, count = this.nodes.length): Float32Array {
    const listed = toFlags(solution, this.removed.length);
    const marks = new Float32Array(count);
    for (let observed = 0; observed < count; observed++) marks[observed] = listed[this.nodes[observed]];
    return marks;
  }
}

/** Sizes divided by the mean of their magnitudes, so that the network never sees the caller's unit. */
export function unitFree(values: Float64Array): Float64Array {
  let mean = 0;
  for (const value of values) mean += Math.abs(value) / values.length;
  return values.map((value) => value / (mean || 1));
}
