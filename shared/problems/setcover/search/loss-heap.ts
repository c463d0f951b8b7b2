import { IndexedHeap } from "../../common/heap.ts";
import type { PartialCover } from "./partial-cover.ts";

/** Small enough that age only breaks ties. */
const AGE_WEIGHT = 1e-13;

/**
 * The chosen sets, by their loss for each unit of cost and then by age. Only a fall in a loss has to be
 * reported. A rise, or that a set was dropped, is noticed when the set reaches the top.
 */
export class LossHeap {
  /** These two are tabu: the set that this step took, and the one before it. */
  newest = -1;
  previous = -1;
  private readonly cover: PartialCover;
  private readonly costs: Float64Array;
  private readonly movedAt: Float64Array;
  /** What it costs for a set to sink from the top, and to have risen there. */
  private readonly sinkNs: number;
  private readonly heap: IndexedHeap;

  constructor(cover: PartialCover, costs: Float64Array, movedAt: Float64Array) {
    this.cover = cover;
    this.costs = costs;
    this.sinkNs = 13 * Math.log2(1 + costs.length);
    this.movedAt = movedAt;
    this.heap = new IndexedHeap(costs.map((_, set) => this.keyOf(set)));
    cover.spend(25 * costs.length);
  }

  /** The first set that is not tabu, or -1. */
  least(): number {
    const { heap } = this;
    for (let key = this.keyOf(heap.top); key > heap.keys[heap.top]; key = this.keyOf(heap.top)) {
      heap.update(heap.top, key);
      this.cover.spend(this.sinkNs);
    }
    return heap.keys[heap.top] < Number.POSITIVE_INFINITY ? heap.top : -1;
  }

  /** Call it when the set's loss may have fallen. */
  offer(set: number): void {
    const key = this.keyOf(set);
    if (key < this.heap.keys[set]) this.heap.update(set, key);
  }

  /** Ends the older tabu. */
  release(): void {
    const released = this.previous;
    this.previous = this.newest;
    this.newest = -1;
    if (released >= 0) this.offer(released);
  }

  private keyOf(set: number): number {
    const { chosen, scores } = this.cover;
    if (!chosen[set] || set === this.newest || set === this.previous) return Number.POSITIVE_INFINITY;
    return (scores[set] / this.costs[set]) * (1 + AGE_WEIGHT * this.movedAt[set]);
  }
}
