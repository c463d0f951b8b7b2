import type { Work } from "../../../support/work.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { Tour } from "./tour.ts";

/** A gain this small beside the costs that it sums may be rounding error. */
const NOISE = 1e-12;
/** Up to this many cuts, insertion sorts them fastest. */
const FEW_CUTS = 48;
const CUT_NS = 28;
const MOVED_NODE_NS = 4;

/**
 * A planned change to a tour: some of its edges are cut, and the loose ends are tied in new pairs.
 * The tour is untouched until `apply`, so judging a move costs time in its cuts, not in the tour.
 *
 * Cut c has the ends 2c (the node before it) and 2c + 1 (the node after it). With the cuts in tour
 * order, segment s runs from the cut of rank s to the next one.
 */
export class KOptMove {
  /** Both are set by `workOn`. */
  tour!: Tour;
  work!: Work;
  cuts = 0;
  /** The end that each end is tied to. */
  readonly mates: Int32Array;
  /** The node at each end. */
  readonly nodes: Int32Array;
  /** After `trace`: the place before each cut, ascending; each segment's subtour; each subtour's size. */
  readonly sorted: Int32Array;
  readonly subtourOf: Int32Array;
  private readonly subtourSizes: Int32Array;
  /** The cut after each place, or -1. */
  readonly cutAfter: Int32Array;
  private readonly placeOf: Int32Array;
  private readonly rankOf: Int32Array;
  private readonly buffer: Int32Array;
  private readonly graph: SymmetricInstance;

  constructor(graph: SymmetricInstance) {
    const { size } = graph;
    this.graph = graph;
    this.mates = new Int32Array(2 * size);
    this.nodes = new Int32Array(2 * size);
    this.sorted = new Int32Array(size);
    this.subtourOf = new Int32Array(size);
    this.subtourSizes = new Int32Array(size);
    this.cutAfter = new Int32Array(size).fill(-1);
    this.placeOf = new Int32Array(size);
    this.rankOf = new Int32Array(size);
    this.buffer = new Int32Array(size);
  }

  /** Later moves change this tour, and are charged to this work. */
  workOn(tour: Tour, work: Work): void {
    this.tour = tour;
    this.work = work;
  }

  /** Plans an alternating cycle: cuts path[0]-path[1], ties path[1]-path[2], and so on round to path[0]. */
  plan(path: Int32Array, from: number, to: number): void {
    for (let cut = 0; cut < this.cuts; cut++) this.cutAfter[this.placeOf[cut]] = -1;
    this.cuts = 0;
    this.include(path, from, to);
  }

  /** Adds another alternating cycle, of edges not yet cut, to the plan. */
  include(path: Int32Array, from: number, to: number): void {
    const first = this.cut(path[from], path[from + 1]);
    let loose = first ^ 1;
    for (let step = from + 2; step < to; step += 2) {
      const end = this.cut(path[step], path[step + 1]);
      this.tie(loose, end);
      loose = end ^ 1;
    }
    this.tie(loose, first);
  }

  /** Cuts the tour's edge between the two nodes, and returns the end at `node`. */
  cut(node: number, neighbour: number): number {
    const forward = this.tour.next(node) === neighbour;
    const cut = this.cuts++;
    const place = this.tour.places[forward ? node : neighbour];
    const end = forward ? 2 * cut : 2 * cut + 1;
    this.placeOf[cut] = place;
    this.cutAfter[place] = cut;
    this.nodes[end] = node;
    this.nodes[end ^ 1] = neighbour;
    return end;
  }

  tie(end: number, other: number): void {
    this.mates[end] = other;
    this.mates[other] = end;
  }

  /** The node that the plan leaves after (side 0) or before (side 1) a place. */
  neighbour(place: number, side: number): number {
    const beside = this.beside(place, side);
    const cut = this.cutAfter[side === 0 ? place : beside];
    return cut < 0 ? this.tour.nodes[beside] : this.nodes[this.mates[2 * cut + side]];
  }

  /** The end on that side of a place, tied to its `neighbour`. Cuts the edge there if it is still whole. */
  open(place: number, side: number): number {
    const beside = this.beside(place, side);
    const cut = this.cutAfter[side === 0 ? place : beside];
    if (cut >= 0) return 2 * cut + side;
    const end = this.cut(this.tour.nodes[place], this.tour.nodes[beside]);
    this.tie(end, end ^ 1);
    return end;
  }

  /** After `trace`, the subtour that holds a place. */
  subtourAt(place: number): number {
    let low = 0;
    let high = this.cuts;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.sorted[middle] < place) low = middle + 1;
      else high = middle;
    }
    return this.subtourOf[(low === 0 ? this.cuts : low) - 1];
  }

  smallestSubtour(subtours: number): number {
    const { subtourSizes } = this;
    let smallest = 0;
    for (let subtour = 1; subtour < subtours; subtour++)
      if (subtourSizes[subtour] < subtourSizes[smallest]) smallest = subtour;
    return smallest;
  }

  /** Returns how many separate subtours the plan would leave. One subtour is a tour. */
  trace(): number {
    const { cuts, sorted, subtourOf, subtourSizes, placeOf } = this;
    if (cuts > FEW_CUTS) {
      sorted.set(placeOf.subarray(0, cuts));
      sorted.subarray(0, cuts).sort();
    } else {
      for (let cut = 0; cut < cuts; cut++) {
        let rank = cut;
        for (; rank > 0 && sorted[rank - 1] > placeOf[cut]; rank--) sorted[rank] = sorted[rank - 1];
        sorted[rank] = placeOf[cut];
      }
    }
    for (let rank = 0; rank < cuts; rank++) {
      this.rankOf[this.cutAfter[sorted[rank]]] = rank;
      subtourOf[rank] = -1;
    }
    let subtours = 0;
    for (let first = 0; first < cuts; first++) {
      if (subtourOf[first] >= 0) continue;
      subtourSizes[subtours] = 0;
      let end = this.head(first);
      for (let segment = first; subtourOf[segment] < 0; segment = this.segmentAt(end)) {
        subtourOf[segment] = subtours;
        subtourSizes[subtours] += this.lengthOf(segment);
        end = this.onward(segment, end);
      }
      subtours++;
    }
    this.work.spend(CUT_NS * (cuts + 1));
    return subtours;
  }

  /** How much shorter the plan makes the tour; 0 if rounding could explain it. */
  gain(): number {
    const { graph, nodes, mates } = this;
    let gain = 0;
    let magnitude = 0;
    for (let end = 0; end < 2 * this.cuts; end++) {
      const removed = end & 1 ? 0 : graph.cost(nodes[end], nodes[end + 1]);
      const added = mates[end] < end ? 0 : graph.cost(nodes[end], nodes[mates[end]]);
      gain += removed - added;
      magnitude += Math.abs(removed) + Math.abs(added);
    }
    this.work.spend(this.cuts * 2 * (4 + graph.costNs));
    if (graph.costs.integral && magnitude <= 2 ** 53) return gain;
    return Math.abs(gain) < NOISE * magnitude ? 0 : gain;
  }

  /** Carries out a plan that `trace` found to be one subtour. The longest segment stays where it is. */
  apply(): void {
    const { cuts, sorted, buffer } = this;
    const { nodes, places, size } = this.tour;
    let kept = 0;
    for (let segment = 1; segment < cuts; segment++) {
      if (this.lengthOf(segment) > this.lengthOf(kept)) kept = segment;
    }
    let filled = 0;
    let end = this.onward(kept, this.head(kept));
    for (let segment = this.segmentAt(end); segment !== kept; segment = this.segmentAt(end)) {
      const step = end & 1 ? 1 : -1;
      let place = places[this.nodes[end]];
      for (let left = this.lengthOf(segment); left > 0; left--) {
        buffer[filled++] = nodes[place];
        place += step;
        if (place === size) place = 0;
        else if (place < 0) place = size - 1;
      }
      end = this.onward(segment, end);
    }
    let place = sorted[kept + 1 === cuts ? 0 : kept + 1];
    for (let slot = 0; slot < filled; slot++) {
      if (++place === size) place = 0;
      nodes[place] = buffer[slot];
      places[buffer[slot]] = place;
    }
    this.work.spend(CUT_NS * cuts + MOVED_NODE_NS * filled);
  }

  lengthOf(segment: number): number {
    const { sorted } = this;
    return (segment + 1 === this.cuts ? sorted[0] + this.tour.size : sorted[segment + 1]) - sorted[segment];
  }

  private beside(place: number, side: number): number {
    if (side === 0) return place + 1 === this.tour.size ? 0 : place + 1;
    return (place === 0 ? this.tour.size : place) - 1;
  }

  /** The end at which a segment begins, in tour order. */
  private head(segment: number): number {
    return 2 * this.cutAfter[this.sorted[segment]] + 1;
  }

  private segmentAt(end: number): number {
    const rank = this.rankOf[end >> 1];
    if (end & 1) return rank;
    return (rank === 0 ? this.cuts : rank) - 1;
  }

  /** Walks a segment from `end`, and returns the end that its far side is tied to. */
  private onward(segment: number, end: number): number {
    const far = end & 1 ? this.head(segment + 1 === this.cuts ? 0 : segment + 1) - 1 : this.head(segment);
    return this.mates[far];
  }
}
