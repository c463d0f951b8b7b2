import type { Costs, Filter, Shortlist } from "../../graph/costs.ts";
import type { Route } from "../../graph/instance-data.ts";
import type { TourInstance } from "./instance.ts";

/** The cost of an edge that every tour holds. No move gains by removing it. */
export const FIXED = -Infinity;

/** Fills `list` with a node's cheapest edges out of its group, and returns the counted work. */
export type RingFinder = (node: number, list: Shortlist) => number;

/**
 * Any instance as a closed tour over symmetric costs, so that one search and one bound serve all.
 *
 * An open path gains one more stop, the hinge, which joins its two ends at no cost. With one-way costs
 * each stop becomes two nodes tied by a fixed edge: `stop` to leave from and `stops + stop` to arrive
 * at. Edges between two nodes of one kind cost Infinity, so no move can turn a stretch round.
 */
export class Ring {
  readonly size: number;
  readonly costs: Costs;
  readonly doubled: boolean;
  /** The stop that closes an open path, or -1. */
  readonly hinge: number;
  /** Stands in for a missing arc, so that moves can work them off: one outweighs any whole tour. */
  readonly missing: number;
  private readonly stops: number;
  private readonly route: Route;
  /** Two nodes below this are plain cities. */
  private readonly plain: number;

  constructor({ costs, route }: TourInstance) {
    this.costs = costs;
    this.route = route;
    this.doubled = !costs.symmetric;
    this.hinge = route.roundTrip ? -1 : costs.size;
    this.stops = route.roundTrip ? costs.size : costs.size + 1;
    this.size = this.doubled ? 2 * this.stops : this.stops;
    this.plain = this.doubled ? 0 : costs.size;
    this.missing = 4 * this.stops * (costs.largest || 1);
  }

  cost(a: number, b: number): number {
    if (a >= this.plain || b >= this.plain) return this.otherCost(Math.min(a, b), Math.max(a, b));
    const cost = this.costs.cost(a, b);
    return cost < this.missing ? cost : this.missing;
  }

  /** Missing arcs are never offered. */
  finder({ tolls, groups }: Filter): RingFinder {
    const { costs, stops, hinge, doubled } = this;
    const shift = doubled ? stops : 0;
    const forward = costs.finder({ tolls: tolls.subarray(shift), groups: groups.subarray(shift) }, false);
    const backward = doubled ? costs.finder({ tolls, groups }, true) : forward;
    const offer = (node: number, other: number, list: Shortlist): void => {
      if (groups[other] !== groups[node]) list.offer(other, this.cost(node, other) + tolls[other]);
    };
    return (node, list) => {
      const leaving = node < stops;
      const stop = leaving ? node : node - stops;
      const across = leaving ? shift : 0;
      if (stop === hinge) {
        for (let other = 0; other < stops; other++) offer(node, across + other, list);
        return 8 * stops;
      }
      const spent = (leaving ? forward : backward)(stop, groups[node], list);
      for (let slot = 0; slot < list.length; slot++) list.items[slot] += across;
      if (doubled) offer(node, across + stop, list);
      if (hinge >= 0) offer(node, across + hinge, list);
      return spent;
    };
  }

  touchesHinge(a: number, b: number): boolean {
    return this.hinge >= 0 && (a % this.stops === this.hinge || b % this.stops === this.hinge);
  }

  /** Calls `visit` with each fixed edge. */
  eachFixed(visit: (a: number, b: number) => void): void {
    const { stops, hinge, doubled, route } = this;
    const shift = doubled ? stops : 0;
    for (let stop = 0; stop < shift; stop++) visit(stop, stop + shift);
    if (hinge >= 0 && route.start !== null) visit(hinge, route.start + shift);
    if (route.end !== null) visit(route.end, hinge + shift);
  }

  /** The cycle of nodes for a visiting order. */
  cycleOf(order: Int32Array): Int32Array {
    const cycle = new Int32Array(this.size);
    for (let index = 0, slot = 0; index < this.stops; index++) {
      const stop = index < order.length ? order[index] : this.hinge;
      if (this.doubled) cycle[slot++] = this.stops + stop;
      cycle[slot++] = stop;
    }
    return cycle;
  }

  /** The visiting order for a cycle of nodes, from the route's start. */
  orderOf(cycle: Int32Array): Int32Array {
    const { size, hinge, route } = this;
    const first = hinge >= 0 ? hinge : (route.start ?? 0);
    const from = cycle.indexOf(first);
    const after = cycle[(from + 1) % size];
    const before = cycle[(from + size - 1) % size];
    const backwards = this.doubled
      ? after === this.stops + first
      : hinge >= 0 && (before === route.start || after === route.end);
    const order = new Int32Array(this.costs.size);
    for (let step = 0, filled = 0; step < size; step++) {
      const node = cycle[(backwards ? from + size - step : from + step) % size];
      if (node < order.length) order[filled++] = node;
    }
    return order;
  }

  private otherCost(low: number, high: number): number {
    const { hinge, route } = this;
    if (!this.doubled) {
      if (low === route.start || low === route.end) return FIXED;
      return route.start !== null && route.end !== null ? Infinity : 0;
    }
    const to = high - this.stops;
    if (to < 0 || low >= this.stops) return Infinity;
    if (low === to) return FIXED;
    if (low === hinge) return endCost(route.start, to);
    if (to === hinge) return endCost(route.end, low);
    return Math.min(this.costs.cost(low, to), this.missing);
  }
}

function endCost(wanted: number | null, city: number): number {
  if (wanted === null) return 0;
  return wanted === city ? FIXED : Infinity;
}
