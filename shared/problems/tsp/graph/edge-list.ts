import type { Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";

const GROWTH = 1.3;
/** The room that a list keeps when it shrinks. */
const SPARE = 1.05;
const REPEAT_EDGE_NS = 15;

/** A growing list of undirected edges, each with a cost. */
export class EdgeList {
  count = 0;
  /** Edge e joins `ends[2 * e]` and `ends[2 * e + 1]`. */
  ends: Int32Array;
  costs: Float64Array;
  /** The count when repeats were last dropped. */
  private distinct = 0;

  constructor(capacity: number) {
    this.ends = new Int32Array(2 * capacity + 2);
    this.costs = new Float64Array(capacity + 1);
  }

  add(a: number, b: number, cost: number): void {
    if (this.count === this.costs.length) this.resize(Math.ceil(GROWTH * this.count));
    this.ends[2 * this.count] = a;
    this.ends[2 * this.count + 1] = b;
    this.costs[this.count++] = cost;
  }

  /** -1 if the edge is not listed with its ends in this order. */
  indexOf(a: number, b: number): number {
    let edge = this.count - 1;
    while (edge >= 0 && (this.ends[2 * edge] !== a || this.ends[2 * edge + 1] !== b)) edge--;
    return edge;
  }

  addAll({ count, ends, costs }: EdgeList): void {
    for (let edge = 0; edge < count; edge++) this.add(ends[2 * edge], ends[2 * edge + 1], costs[edge]);
  }

  /** Each edge's cost with the penalties of both ends. */
  penalised(penalties: Float64Array): Float64Array {
    const { count, ends, costs } = this;
    const keys = new Float64Array(count);
    for (let edge = 0; edge < count; edge++) {
      keys[edge] = costs[edge] + penalties[ends[2 * edge]] + penalties[ends[2 * edge + 1]];
    }
    return keys;
  }

  /** Adds the edges from a node to those listed, whose keys must be their costs. */
  addListed(node: number, { length, items, keys }: Shortlist): void {
    for (let slot = 0; slot < length; slot++) this.add(node, items[slot], keys[slot]);
  }

  /** Keeps the first of each pair of nodes, and frees the room of the others. */
  dropRepeats(size: number, work: Work): void {
    const { count, ends, costs } = this;
    if (count === this.distinct) return;
    work.spend(count * REPEAT_EDGE_NS);
    const repeated = repeatsOf(ends, this.chainByLowEnd(size));
    this.count = 0;
    for (let edge = 0; edge < count; edge++) {
      if (!repeated[edge]) this.add(ends[2 * edge], ends[2 * edge + 1], costs[edge]);
    }
    this.distinct = this.count;
    if (this.count * GROWTH < costs.length) this.resize(Math.ceil(this.count * SPARE) + 1);
  }

  private chainByLowEnd(size: number): Chains {
    const { count, ends } = this;
    const first = new Int32Array(size).fill(-1);
    const next = new Int32Array(count);
    for (let edge = count - 1; edge >= 0; edge--) {
      const low = Math.min(ends[2 * edge], ends[2 * edge + 1]);
      next[edge] = first[low];
      first[low] = edge;
    }
    return { first, next };
  }

  private resize(capacity: number): void {
    const { ends, costs, count } = this;
    this.costs = new Float64Array(capacity);
    this.ends = new Int32Array(2 * capacity);
    this.ends.set(ends.subarray(0, 2 * count));
    this.costs.set(costs.subarray(0, count));
  }
}

/** Each node's first edge, and the one after each edge; -1 ends a chain. */
interface Chains {
  first: Int32Array;
  next: Int32Array;
}

function repeatsOf(ends: Int32Array, { first, next }: Chains): Uint8Array {
  const repeated = new Uint8Array(next.length);
  const seenFrom = new Int32Array(first.length).fill(-1);
  for (let low = 0; low < first.length; low++) {
    for (let edge = first[low]; edge >= 0; edge = next[edge]) {
      const high = ends[2 * edge] + ends[2 * edge + 1] - low;
      repeated[edge] = Number(seenFrom[high] === low);
      seenFrom[high] = low;
    }
  }
  return repeated;
}
