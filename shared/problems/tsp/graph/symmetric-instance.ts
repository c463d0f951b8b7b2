/**
 * One-way costs become symmetric by the Jonker-Volgenant transformation: Jonker and Volgenant,
 * "Transforming Asymmetric into Symmetric Traveling Salesman Problems", 1983. Ours works costs out on
 * demand, and marks fixed edges with -Infinity in place of a large negative number.
 */

import type { Costs, Filter, Shortlist } from "../../../graph/costs.ts";
import type { Route } from "../../../graph/instance-data.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { TourInstance } from "../instance.ts";

/** The cost of an edge that every tour holds. No move gains by removing it. */
export const FIXED = -Infinity;

/** Fractional lengths that differ by less than this share are equal but for rounding. */
const CLOSE_ENOUGH = 1e-10;
const OFFER_NS = 8;

/** Fills `list` with a node's cheapest edges out of its group. */
type NodeFinder = (node: number, list: Shortlist) => void;

/**
 * Any instance as a closed tour over symmetric costs, so that one search and one bound serve all.
 *
 * An open path gains one more stop, the dummy node, which joins its two ends at no cost. With one-way costs
 * each stop becomes two nodes tied by a fixed edge: `stop` to leave from and `stops + stop` to arrive
 * at. Edges between two nodes of one kind cost Infinity, so no move can turn a stretch round.
 */
export class SymmetricInstance {
  readonly size: number;
  readonly costs: Costs;
  /** Counted work of one `cost` call. */
  readonly costNs: number;
  readonly doubled: boolean;
  /** Whether no arc is missing. */
  readonly isComplete: boolean;
  /** The stop that closes an open path, or -1. */
  readonly dummy: number;
  /** No tour over real arcs is as long as this. */
  readonly longest: number;
  /** Stands in for a missing arc, so that moves can work them off: one outweighs any whole tour. */
  readonly missing: number;
  /** The cities, and the dummy node if there is one. */
  readonly stops: number;
  private readonly route: Route;
  /** Points in a plane, the usual case, are measured here so that `cost` is small enough to inline. */
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  private readonly rounded: boolean;

  constructor({ costs, route }: TourInstance, doubled = !costs.symmetric) {
    this.costs = costs;
    this.route = route;
    this.doubled = doubled;
    this.isComplete = costs.missingArcs === 0;
    this.dummy = route.roundTrip ? -1 : costs.size;
    this.stops = route.roundTrip ? costs.size : costs.size + 1;
    this.size = this.doubled ? 2 * this.stops : this.stops;
    const plane = costs instanceof PointCosts && costs.planar ? costs : null;
    this.x = plane?.axis(0) ?? new Float64Array(0);
    this.y = plane?.axis(1) ?? this.x;
    this.rounded = costs.integral;
    this.costNs = plane ? 3 : costs.costNs + 4;
    this.longest = (this.stops + 0.5) * (costs.largest || 1);
    this.missing = 4 * this.longest;
  }

  cost(a: number, b: number): number {
    const { x, y } = this;
    if (a >= x.length || b >= x.length) return this.otherCost(a, b);
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    const distance = Math.sqrt(dx * dx + dy * dy);
    return this.rounded ? Math.floor(distance + 0.5) : distance;
  }

  /** Missing arcs are never offered. */
  finder({ penalties, groups }: Filter, work: Work): NodeFinder {
    const { costs, stops, dummy, doubled } = this;
    const shift = doubled ? stops : 0;
    const forward = costs.finder(
      { penalties: penalties.subarray(shift), groups: groups.subarray(shift) },
      work,
      false,
    );
    const backward = doubled ? costs.finder({ penalties, groups }, work, true) : forward;
    const offer = (node: number, other: number, list: Shortlist): void => {
      if (groups[other] !== groups[node]) list.offer(other, this.cost(node, other) + penalties[other]);
    };
    return (node, list) => {
      const leaving = node < stops;
      const stop = leaving ? node : node - stops;
      const across = leaving ? shift : 0;
      if (stop === dummy) {
        for (let other = 0; other < stops; other++) offer(node, across + other, list);
        work.spend(stops * OFFER_NS);
        return;
      }
      (leaving ? forward : backward)(stop, groups[node], list);
      for (let slot = 0; slot < list.length; slot++) list.items[slot] += across;
      if (doubled) offer(node, across + stop, list);
      if (dummy >= 0) offer(node, across + dummy, list);
    };
  }

  /** Fixed edges count as nothing. */
  lengthOf(cycle: Int32Array): number {
    let length = 0;
    for (let place = 0, previous = cycle[cycle.length - 1]; place < cycle.length; previous = cycle[place++]) {
      const cost = this.cost(previous, cycle[place]);
      if (cost > FIXED) length += cost;
    }
    return length;
  }

  /** The greatest length that a lower bound shows to be optimal. */
  provenBy(bound: number): number {
    if (this.costs.integral || !Number.isFinite(bound)) return Math.ceil(bound) + 0;
    return bound + Math.min(0.5, CLOSE_ENOUGH * Math.abs(bound));
  }

  touchesDummy(a: number, b: number): boolean {
    return this.dummy >= 0 && (a % this.stops === this.dummy || b % this.stops === this.dummy);
  }

  /** Calls `visit` with each fixed edge. */
  eachFixed(visit: (a: number, b: number) => void): void {
    const { stops, dummy, doubled, route } = this;
    const shift = doubled ? stops : 0;
    for (let stop = 0; stop < shift; stop++) visit(stop, stop + shift);
    if (dummy >= 0 && route.start !== null) visit(dummy, route.start + shift);
    if (route.end !== null) visit(route.end, dummy + shift);
  }

  /** The cycle of nodes for a visiting order. */
  cycleOf(order: Int32Array): Int32Array {
    const cycle = new Int32Array(this.size);
    for (let index = 0, slot = 0; index < this.stops; index++) {
      const stop = index < order.length ? order[index] : this.dummy;
      if (this.doubled) cycle[slot++] = this.stops + stop;
      cycle[slot++] = stop;
    }
    return cycle;
  }

  /** The visiting order for a cycle of nodes, from the route's start. */
  orderOf(cycle: Int32Array): Int32Array {
    const { size, dummy, route } = this;
    const first = dummy >= 0 ? dummy : (route.start ?? 0);
    const from = cycle.indexOf(first);
    const after = cycle[(from + 1) % size];
    const before = cycle[(from + size - 1) % size];
    const backwards = this.doubled
      ? after === this.stops + first
      : dummy >= 0 && (before === route.start || after === route.end);
    const order = new Int32Array(this.costs.size);
    for (let step = 0, filled = 0; step < size; step++) {
      const node = cycle[(backwards ? from + size - step : from + step) % size];
      if (node < order.length) order[filled++] = node;
    }
    return order;
  }

  private otherCost(a: number, b: number): number {
    const { dummy, route } = this;
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    if (!this.doubled) {
      if (high !== dummy) return Math.min(this.costs.cost(a, b), this.missing);
      if (low === route.start || low === route.end) return FIXED;
      return route.start !== null && route.end !== null ? Infinity : 0;
    }
    const to = high - this.stops;
    if (to < 0 || low >= this.stops) return Infinity;
    if (low === to) return FIXED;
    if (low === dummy) return endCost(route.start, to);
    if (to === dummy) return endCost(route.end, low);
    return Math.min(this.costs.cost(low, to), this.missing);
  }
}

function endCost(wanted: number | null, city: number): number {
  if (wanted === null) return 0;
  return wanted === city ? FIXED : Infinity;
}
