/**
 * Edge entropy as the measure of diversity: Nagata and Kobayashi, "A Powerful Genetic Algorithm Using Edge
 * Assembly Crossover for the Traveling Salesman Problem", 2013. Ours counts only a few edges at each node.
 */
import type { KOptMove } from "./k-opt-move.ts";
import type { Tour } from "./tour.ts";

/** Edges remembered at each node. Any more are rare, and count as absent. */
const ROW = 8;

/** How many tours of a population hold each edge, and what a change does to the entropy of those counts. */
export class EdgeFrequencies {
  private readonly others: Int32Array;
  private readonly counts: Uint16Array;
  /** The entropy lost as an edge's count rises from each value by one. */
  private readonly losses: Float64Array;

  constructor(tours: Tour[]) {
    this.others = new Int32Array(tours[0].size * ROW);
    this.counts = new Uint16Array(tours[0].size * ROW);
    const spread = (count: number) => (count === 0 ? 0 : count * Math.log(count));
    this.losses = new Float64Array(tours.length + 2).map((_, count) => spread(count + 1) - spread(count));
    for (const tour of tours) {
      for (let node = 0; node < tour.size; node++) this.change(node, tour.next(node), 1);
    }
  }

  /** The loss if one more tour holds the edge. */
  lossOfAdding(a: number, b: number): number {
    return this.losses[this.countOf(a, b)];
  }

  lossOfRemoving(a: number, b: number): number {
    return -this.losses[Math.max(0, this.countOf(a, b) - 1)];
  }

  lossOf({ cuts, nodes, mates }: KOptMove): number {
    let loss = 0;
    for (let end = 0; end < 2 * cuts; end++) {
      if (!(end & 1)) loss += this.lossOfRemoving(nodes[end], nodes[end + 1]);
      if (mates[end] > end) loss += this.lossOfAdding(nodes[end], nodes[mates[end]]);
    }
    return loss;
  }

  record({ cuts, nodes, mates }: KOptMove): void {
    for (let end = 0; end < 2 * cuts; end++) {
      if (!(end & 1)) this.change(nodes[end], nodes[end + 1], -1);
      if (mates[end] > end) this.change(nodes[end], nodes[mates[end]], 1);
    }
  }

  private countOf(a: number, b: number): number {
    const slot = this.slotOf(a, b);
    return slot < 0 ? 0 : this.counts[slot];
  }

  private slotOf(a: number, b: number): number {
    const row = Math.min(a, b) * ROW;
    const other = Math.max(a, b);
    for (let slot = row; slot < row + ROW; slot++) if (this.others[slot] === other) return slot;
    return -1;
  }

  private change(a: number, b: number, amount: number): void {
    const { others, counts } = this;
    let slot = this.slotOf(a, b);
    if (slot < 0) {
      const row = Math.min(a, b) * ROW;
      slot = row;
      while (slot < row + ROW && counts[slot] > 0) slot++;
      if (slot === row + ROW) return;
      others[slot] = Math.max(a, b);
    }
    counts[slot] = Math.max(0, counts[slot] + amount);
  }
}
