import { sequence } from "../../graph/adjacency.ts";
import type { TourInstance } from "./instance.ts";

const NONE = -1;

/**
 * A tour that grows by insertion, and the cheapest and second-cheapest gap for each city outside it.
 * A gap is named by the city before it. The gap before an open path's first city is named `size`.
 */
export class PartialTour {
  /** The cities not yet inserted are the first `outsideCount` of these. */
  readonly outside: Int32Array;
  outsideCount: number;
  /** The city after each gap; `size` at the end of an open path. */
  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly bestGap: Int32Array;
  readonly secondGap: Int32Array;
  readonly bestCost: Float64Array;
  readonly secondCost: Float64Array;
  readonly gapLength: Float64Array;
  readonly gaps: number[] = [];
  /** Cities in the order in which they joined. */
  readonly joined: number[] = [];
  private readonly instance: TourInstance;
  private readonly missingArcCost: number;
  /** Scratch for `rescan`: the cost from the start of each gap. */
  private readonly inbound: Float64Array;

  /** Starts from the route's fixed ends, or else from a city on the rim. */
  constructor(instance: TourInstance) {
    const { size, route } = instance;
    this.instance = instance;
    // Dear enough that no saving pays for a missing arc; the checker refuses a tour that keeps one.
    this.missingArcCost = 16 * (instance.costs.largest || 1);
    this.next = new Int32Array(size + 1).fill(NONE);
    this.previous = new Int32Array(size + 1).fill(NONE);
    this.gapLength = new Float64Array(size + 1);
    this.inbound = new Float64Array(size + 1);
    this.bestGap = new Int32Array(size);
    this.secondGap = new Int32Array(size);
    this.bestCost = new Float64Array(size);
    this.secondCost = new Float64Array(size);

    const ends = route.roundTrip ? [] : [route.start, route.end].filter((city) => city !== null);
    if (size > 0) this.joined.push(...(ends.length > 0 ? new Set(ends) : [rimCity(instance)]));
    const ring = route.roundTrip ? this.joined : [size, ...this.joined];
    ring.forEach((city, at) => {
      const after = ring[(at + 1) % ring.length];
      this.link(city, after);
      const isClosed = city === size ? route.start !== null : after === size && route.end !== null;
      if (!isClosed) this.gaps.push(city);
    });
    this.outside = sequence(size).filter((city) => !this.contains(city));
    this.outsideCount = this.outside.length;
    for (const city of this.outside) this.rescan(city);
  }

  contains(city: number): boolean {
    return this.next[city] !== NONE;
  }

  /** Finite always: 0 to or from the open end of a path. */
  arc(from: number, to: number): number {
    if (from === to || from === this.instance.size || to === this.instance.size) return 0;
    const cost = this.instance.costs.cost(from, to);
    return cost === Number.POSITIVE_INFINITY ? this.missingArcCost : cost;
  }

  /** Puts the city into the gap after `before`. */
  insert(city: number, before: number): void {
    const { outside, bestGap, secondGap, secondCost } = this;
    const after = this.next[before];
    this.link(before, city);
    this.link(city, after);
    this.gaps.push(city);
    this.joined.push(city);
    outside[outside.indexOf(city)] = outside[--this.outsideCount];
    const { symmetric } = this.instance;
    for (let at = 0; at < this.outsideCount; at++) {
      const other = outside[at];
      const toCity = this.arc(other, city);
      const first = this.arc(before, other) + toCity - this.gapLength[before];
      const second =
        (symmetric ? toCity : this.arc(city, other)) + this.arc(other, after) - this.gapLength[city];
      if (bestGap[other] === before || secondGap[other] === before) {
        // No untracked gap is cheaper than the old second best, so only a dearer one needs a rescan.
        if (Math.min(first, second) > secondCost[other]) {
          this.rescan(other);
          continue;
        }
        this.forget(other, before);
      }
      this.offer(other, before, first);
      this.offer(other, city, second);
    }
  }

  /** The visiting order of the cities inserted so far. */
  order(): Int32Array {
    const { size, route } = this.instance;
    const first = route.start !== null && this.contains(route.start) ? route.start : this.joined[0];
    const order = new Int32Array(this.joined.length);
    order[0] = route.roundTrip ? first : this.next[size];
    for (let at = 1; at < order.length; at++) order[at] = this.next[order[at - 1]];
    return order;
  }

  private link(from: number, to: number): void {
    this.next[from] = to;
    this.previous[to] = from;
    this.gapLength[from] = this.arc(from, to);
  }

  private forget(city: number, gap: number): void {
    if (this.bestGap[city] === gap) {
      this.bestGap[city] = this.secondGap[city];
      this.bestCost[city] = this.secondCost[city];
    }
    this.secondGap[city] = NONE;
    this.secondCost[city] = Number.POSITIVE_INFINITY;
  }

  private offer(city: number, gap: number, cost: number): void {
    if (cost >= this.secondCost[city]) return;
    const isBest = cost < this.bestCost[city];
    this.secondGap[city] = isBest ? this.bestGap[city] : gap;
    this.secondCost[city] = isBest ? this.bestCost[city] : cost;
    if (!isBest) return;
    this.bestGap[city] = gap;
    this.bestCost[city] = cost;
  }

  private rescan(city: number): void {
    this.bestGap[city] = this.secondGap[city] = NONE;
    this.bestCost[city] = this.secondCost[city] = Number.POSITIVE_INFINITY;
    const { gaps, next, gapLength, inbound } = this;
    const { symmetric } = this.instance;
    for (let at = 0; at < gaps.length; at++) inbound[gaps[at]] = this.arc(gaps[at], city);
    // In a symmetric round trip every gap ends where another begins, so each cost serves twice.
    const isShared = symmetric && this.instance.route.roundTrip;
    for (let at = 0; at < gaps.length; at++) {
      const gap = gaps[at];
      const outbound = isShared ? inbound[next[gap]] : this.arc(city, next[gap]);
      this.offer(city, gap, inbound[gap] + outbound - gapLength[gap]);
    }
  }
}

/** The city farthest from the first, whatever order the others came in. */
function rimCity(instance: TourInstance): number {
  let rim = 0;
  let rimCost = 0;
  for (let city = 1; city < instance.size; city++) {
    const cost = instance.cost(0, city);
    if (Number.isFinite(cost) && cost > rimCost) [rim, rimCost] = [city, cost];
  }
  return rim;
}
