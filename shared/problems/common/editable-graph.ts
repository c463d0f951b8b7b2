import { type Adjacency, rowCount, type WeightedAdjacency } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags } from "./subsets.ts";
import { Worklist } from "./worklist.ts";

const NO_WEIGHTS = new Float64Array(0);
const ENTRY_NS = 3.2;
const BATCH = 200;

/**
 * An undirected graph that reductions cut down and rewire, with a queue of the nodes that they touched.
 * Edits are lazy: a row keeps removed and repeated neighbours until `tidy` reads it.
 */
export class EditableGraph {
  targets: Int32Array;
  /** Empty in a graph without edge weights. */
  weights: Float64Array;
  /** Exact after `tidy`, and otherwise too high by the repeats in the row. */
  readonly degrees: Int32Array;
  readonly removed: Uint8Array;
  /** How many nodes are left. */
  nodeCount: number;
  /** Pays for reads and edits. Each stage sets its own. */
  work: Work | null = null;
  /** Entries read or written since the last charge. */
  private uncharged = 0;
  private readonly weighted: boolean;
  private readonly starts: Int32Array;
  private readonly lengths: Int32Array;
  private readonly capacities: Int32Array;
  private readonly slots: Int32Array;
  private used: number;
  private readonly mostUsed: number;
  /** Low degrees go first, or a chain of removals around a hub would read the hub at every link. */
  private readonly light: Worklist;
  private readonly heavy: Worklist;
  private readonly lightDegree: number;

  constructor(graph: Adjacency | WeightedAdjacency, lightDegree: number) {
    const size = rowCount(graph);
    this.weighted = "weights" in graph;
    this.nodeCount = size;
    this.used = graph.targets.length;
    this.mostUsed = 100_000 + 1.5 * this.used + 6 * size;
    this.targets = graph.targets;
    this.weights = "weights" in graph ? graph.weights : NO_WEIGHTS;
    this.reallocate(0);
    this.starts = graph.offsets.slice(0, size);
    this.degrees = new Int32Array(size);
    for (let node = 0; node < size; node++)
      this.degrees[node] = graph.offsets[node + 1] - graph.offsets[node];
    this.lengths = this.degrees.slice();
    this.capacities = this.degrees.slice();
    this.removed = new Uint8Array(size);
    this.slots = new Int32Array(this.weighted ? size : 0);
    this.light = new Worklist(size);
    this.heavy = new Worklist(size);
    this.lightDegree = lightDegree;
  }

  /** Charges for entries read or written, in batches, since one charge costs more than most edits. */
  spend(entries: number): void {
    this.uncharged += entries;
    if (this.uncharged < BATCH || !this.work) return;
    this.work.spend(ENTRY_NS * this.uncharged);
    this.uncharged = 0;
  }

  touch(node: number): void {
    if (this.degrees[node] <= this.lightDegree) this.light.push(node);
    else this.heavy.push(node);
  }

  touchAll(): void {
    for (let node = 0; node < this.removed.length; node++) if (!this.removed[node]) this.touch(node);
    this.spend(2 * this.removed.length);
  }

  /** A touched node that is still there, or -1. Also -1 once rewiring has taken its share of memory. */
  nextTouched(): number {
    while (this.light.size + this.heavy.size > 0 && this.used <= this.mostUsed) {
      const node = this.light.size > 0 ? this.light.pop() : this.heavy.pop();
      if (!this.removed[node]) return node;
    }
    return -1;
  }

  /** Returns where the node's `degrees[node]` neighbours start in `targets`, until the next `join`. */
  tidy(node: number): number {
    const start = this.starts[node];
    if (!this.weighted && this.lengths[node] === this.degrees[node]) return start;
    const end = start + this.lengths[node];
    const kept = this.weighted ? this.mergeRow(start, end) : this.filterRow(start, end);
    this.spend(end - start);
    this.lengths[node] = kept - start;
    this.degrees[node] = kept - start;
    return start;
  }

  neighbours(node: number): number[] {
    const start = this.tidy(node);
    const neighbours: number[] = [];
    for (let at = 0; at < this.degrees[node]; at++) neighbours.push(this.targets[start + at]);
    this.spend(15 + neighbours.length);
    return neighbours;
  }

  /** Brings a removed node back without edges. Its old neighbours must have been tidied since. */
  restore(node: number): void {
    this.removed[node] = 0;
    this.lengths[node] = 0;
    this.degrees[node] = 0;
    this.nodeCount++;
    this.touch(node);
  }

  remove(node: number): void {
    const start = this.tidy(node);
    this.removed[node] = 1;
    this.nodeCount--;
    for (let entry = start; entry < start + this.degrees[node]; entry++) {
      this.degrees[this.targets[entry]]--;
      this.touch(this.targets[entry]);
    }
    this.spend(4 + 3 * this.degrees[node]);
  }

  hasEdge(first: number, second: number): boolean {
    const shorter = this.lengths[first] < this.lengths[second] ? first : second;
    const wanted = first ^ second ^ shorter;
    const { targets } = this;
    const end = this.starts[shorter] + this.lengths[shorter];
    this.spend(3 + (this.lengths[shorter] >> 1));
    for (let entry = this.starts[shorter]; entry < end; entry++) if (targets[entry] === wanted) return true;
    return false;
  }

  /** Adds to an edge's weight. In a graph without weights, the edge must be new. */
  join(first: number, second: number, weight = 0): void {
    this.append(first, second, weight);
    this.append(second, first, weight);
  }

  /** What is left, numbered afresh, with each row in ascending order. `nodes` holds the old numbers. */
  compact(): { graph: WeightedAdjacency; nodes: Int32Array } {
    const nodes = fromFlags(this.removed, 0);
    const offsets = new Int32Array(nodes.length + 1);
    const next = new Int32Array(this.removed.length);
    for (let at = 0; at < nodes.length; at++) {
      this.tidy(nodes[at]);
      next[nodes[at]] = offsets[at];
      offsets[at + 1] = offsets[at] + this.degrees[nodes[at]];
    }
    const targets = new Int32Array(offsets[nodes.length]);
    const weights = this.weighted ? new Float64Array(targets.length) : NO_WEIGHTS;
    for (let at = 0; at < nodes.length; at++) {
      const start = this.starts[nodes[at]];
      for (let entry = start; entry < start + this.degrees[nodes[at]]; entry++) {
        const slot = next[this.targets[entry]]++;
        targets[slot] = at;
        if (this.weighted) weights[slot] = this.weights[entry];
      }
    }
    this.spend(4 * next.length + 2 * targets.length);
    return { graph: { offsets, targets, weights }, nodes };
  }

  /** The rows of removed nodes, as they were at their removal. */
  rowsOf(nodes: Int32Array): WeightedAdjacency {
    const offsets = new Int32Array(nodes.length + 1);
    for (let at = 0; at < nodes.length; at++) offsets[at + 1] = offsets[at] + this.degrees[nodes[at]];
    const targets = new Int32Array(offsets[nodes.length]);
    const weights = new Float64Array(targets.length);
    for (let at = 0, slot = 0; at < nodes.length; at++) {
      for (let entry = this.starts[nodes[at]]; slot < offsets[at + 1]; entry++, slot++) {
        targets[slot] = this.targets[entry];
        weights[slot] = this.weights[entry];
      }
    }
    this.spend(2 * nodes.length + targets.length);
    return { offsets, targets, weights };
  }

  private filterRow(start: number, end: number): number {
    const { targets, removed } = this;
    let kept = start;
    for (let entry = start; entry < end; entry++) {
      targets[kept] = targets[entry];
      kept += 1 - removed[targets[entry]];
    }
    return kept;
  }

  /** Adds up repeats, and then drops the edges that cancelled out. */
  private mergeRow(start: number, end: number): number {
    const { targets, weights, removed, slots } = this;
    let merged = start;
    for (let entry = start; entry < end; entry++) {
      const target = targets[entry];
      if (removed[target]) continue;
      const slot = slots[target];
      if (slot >= start && slot < merged && targets[slot] === target) weights[slot] += weights[entry];
      else {
        slots[target] = merged;
        targets[merged] = target;
        weights[merged++] = weights[entry];
      }
    }
    let kept = start;
    for (let entry = start; entry < merged; entry++) {
      if (weights[entry] === 0) continue;
      targets[kept] = targets[entry];
      weights[kept++] = weights[entry];
    }
    return kept;
  }

  private append(node: number, target: number, weight: number): void {
    if (this.lengths[node] === this.capacities[node]) this.makeRoom(node);
    const entry = this.starts[node] + this.lengths[node]++;
    this.targets[entry] = target;
    if (this.weighted) this.weights[entry] = weight;
    this.degrees[node]++;
    this.touch(node);
    this.spend(5);
  }

  /** Moves the row to the end of the pool, unless tidying frees enough to pay for itself. */
  private makeRoom(node: number): void {
    const start = this.tidy(node);
    const length = this.lengths[node];
    if (length + (length >> 4) < this.capacities[node]) return;
    const capacity = length + (length >> 1) + 2;
    if (this.used + capacity > this.targets.length) this.reallocate(capacity);
    this.targets.copyWithin(this.used, start, start + length);
    if (this.weighted) this.weights.copyWithin(this.used, start, start + length);
    this.starts[node] = this.used;
    this.capacities[node] = capacity;
    this.used += capacity;
    this.spend(20);
  }

  private reallocate(extra: number): void {
    const size = this.used + (this.used >> 2) + extra;
    const { targets, weights } = this;
    this.targets = new Int32Array(size);
    this.targets.set(targets.subarray(0, this.used));
    if (this.weighted) {
      this.weights = new Float64Array(size);
      this.weights.set(weights.subarray(0, this.used));
    }
    this.spend(size >> 1);
  }
}
