import { type Adjacency, sequence } from "../../../graph/adjacency.ts";
import type { TourInstance } from "../instance.ts";
import { GapLists } from "./gap-lists.ts";

const NONE = -1;
/** With more cities left than this, offering each new gap to them all would take quadratic time. */
const MOST_OFFERED_ALL = 512;

/**
 * A tour that grows by insertion, and the cheapest and second-cheapest gap for each city outside it.
 * A gap is an insertion position, named by the city before it.
 * The gap before an open path's first city is named `size`.
 */
export class PartialTour {
  /** The cities not yet inserted are the first `outsideCount` of these. */
  readonly outside: Int32Array;
  outsideCount: number;
  /** Where each of those stands in `outside`. */
  readonly places: Int32Array;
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
  private readonly lists: GapLists;
  /** Each city's nearest, in either direction. */
  private readonly neighbours: Adjacency;
  /** The last newcomer whose gaps `offerNearby` offered to each city. */
  private readonly lastOffered: Int32Array;

  /** Starts from the route's fixed ends, or else from an outlying city. */
  constructor(instance: TourInstance, neighbours: Adjacency) {
    const { size, route } = instance;
    this.instance = instance;
    // Dear enough that no saving pays for a missing arc; the checker refuses a tour that keeps one.
    this.missingArcCost = 16 * (instance.costs.largest || 1);
    this.next = new Int32Array(size + 1).fill(NONE);
    this.previous = new Int32Array(size + 1).fill(NONE);
    this.gapLength = new Float64Array(size + 1);
    this.neighbours = neighbours;
    this.lastOffered = new Int32Array(size).fill(NONE);
    this.lists = new GapLists(size);
    [this.bestGap, this.bestCost] = this.lists.atRank(0);
    [this.secondGap, this.secondCost] = this.lists.atRank(1);

    const ends = route.roundTrip ? [] : [route.start, route.end].filter((city) => city !== null);
    if (size > 0) this.joined.push(...(ends.length > 0 ? new Set(ends) : [farthestCity(instance)]));
    const cycle = route.roundTrip ? this.joined : [size, ...this.joined];
    cycle.forEach((city, at) => {
      const after = cycle[(at + 1) % cycle.length];
      this.link(city, after);
      const isClosed = city === size ? route.start !== null : after === size && route.end !== null;
      if (!isClosed) this.gaps.push(city);
    });
    this.outside = sequence(size).filter((city) => !this.contains(city));
    this.outsideCount = this.outside.length;
    this.places = new Int32Array(size);
    this.outside.forEach((city, place) => {
      this.places[city] = place;
      this.rescan(city);
    });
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

  /** Whether the choice of gap makes no difference: many are equally cheap, or a duplicate is in the tour. */
  isIndifferent(city: number): boolean {
    const gap = this.bestGap[city];
    const isDuplicate = (other: number) =>
      other < this.instance.size && this.arc(city, other) === 0 && this.arc(other, city) === 0;
    return this.lists.isTied(city) || isDuplicate(gap) || isDuplicate(this.next[gap]);
  }

  /** Puts the city into the gap after `before`. */
  insert(city: number, before: number): void {
    const { outside, places, lists } = this;
    const after = this.next[before];
    this.link(before, city);
    this.link(city, after);
    this.gaps.push(city);
    this.joined.push(city);
    const last = outside[--this.outsideCount];
    outside[places[city]] = last;
    places[last] = places[city];

    lists.clear(city);
    const listedBy = lists.withdraw(before);
    if (this.outsideCount > MOST_OFFERED_ALL) this.offerNearby(city, listedBy);
    else for (let at = 0; at < this.outsideCount; at++) this.offerHalves(outside[at], city);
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

  /**
   * Offers the newcomer's two gaps to the cities that listed the old one, and onwards from each taker to
   * its neighbours. Where costs are distances, the takers lie together, so this seldom misses one.
   */
  private offerNearby(newcomer: number, queue: number[]): void {
    const { lastOffered } = this;
    const { offsets, targets } = this.neighbours;
    const queueNeighbours = (city: number) => {
      for (let entry = offsets[city]; entry < offsets[city + 1]; entry++) {
        const other = targets[entry];
        if (lastOffered[other] !== newcomer && !this.contains(other)) queue.push(other);
        lastOffered[other] = newcomer;
      }
    };
    for (const city of queue) lastOffered[city] = newcomer;
    for (const city of [this.previous[newcomer], newcomer, this.next[newcomer]]) {
      if (city < this.instance.size) queueNeighbours(city);
    }
    for (const city of queue) if (this.offerHalves(city, newcomer)) queueNeighbours(city);
  }

  /** Returns whether the city listed either of the gaps beside the newcomer. */
  private offerHalves(city: number, newcomer: number): boolean {
    const { lists, gapLength } = this;
    const before = this.previous[newcomer];
    const onward = this.arc(city, newcomer);
    const back = this.instance.symmetric ? onward : this.arc(newcomer, city);
    const first = this.arc(before, city) + onward - gapLength[before];
    const second = back + this.arc(city, this.next[newcomer]) - gapLength[newcomer];
    // Cities with tied gaps spread over both halves. If all kept the same few, each insertion would reach them all.
    const secondFirst =
      lists.isTied(city) && Math.imul(Math.imul(city, 0x9e3779b1) ^ newcomer, 0x85ebca6b) < 0;
    let took = secondFirst && lists.offer(city, newcomer, second);
    took = lists.offer(city, before, first) || took;
    if (!secondFirst) took = lists.offer(city, newcomer, second) || took;
    if (lists.isShort(city)) this.rescan(city);
    return took;
  }

  private rescan(city: number): void {
    const { lists, next, gapLength } = this;
    lists.clear(city);
    for (const gap of this.gaps) {
      lists.offer(city, gap, this.arc(gap, city) + this.arc(city, next[gap]) - gapLength[gap]);
    }
  }
}

/** The city farthest from the first, whatever order the others came in. */
function farthestCity(instance: TourInstance): number {
  let farthest = 0;
  let farthestCost = 0;
  for (let city = 1; city < instance.size; city++) {
    const cost = instance.cost(0, city);
    if (Number.isFinite(cost) && cost > farthestCost) [farthest, farthestCost] = [city, cost];
  }
  return farthest;
}
