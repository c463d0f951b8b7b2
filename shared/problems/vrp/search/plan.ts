import type { VehicleKind } from "../model/fleet.ts";
import type { Instance } from "../model/instance.ts";
import { Journal } from "./journal.ts";
import type { Route, Visit } from "./route.ts";
import { Timing } from "./timing.ts";

/** The price of breaking a rule that may not be broken. */
export const FORBIDDEN = 1e100;
/** Ranks that lie closer than this are spread out again. */
const LEAST_RANK_GAP = 1e-9;

/** The routes that the search changes. Each change keeps their totals true. */
export class Plan extends Journal {
  readonly timing: Timing;
  /** The prices of a route's `overload` and `lateness`. */
  overloadPenalty = FORBIDDEN;
  latenessPenalty = FORBIDDEN;
  /** One over the mean demand: in the first measure, and in all. */
  readonly perDemand: number;
  readonly perDemands: Float64Array;
  /** Stops inserted and stops moved in bulk, for the count of work. */
  inserted = 0;
  moved = 0;
  /** Whether stops have more to them than one measure. */
  private readonly detailed: boolean;

  constructor(instance: Instance) {
    super(instance);
    this.timing = new Timing(instance);
    this.perDemands = instance.meanDemand.map((mean) => (mean > 0 ? 1 / mean : 0));
    this.perDemand = this.perDemands[0];
    this.detailed = instance.measures > 1 || instance.skilled;
  }

  /** Starts a route with no stops yet. */
  open(kind: VehicleKind): Route {
    const route = this.unusedRoute();
    this.rewrite(route, kind, this.stops, 0);
    return route;
  }

  /** Gives a route this kind of vehicle and these stops. Its earlier stops are the caller's to place. */
  rewrite(route: Route, kind: VehicleKind, stops: Visit[], count: number): void {
    const { capacity, measures } = this.instance;
    const { start, end } = route;
    this.touchRoute(route);
    this.assign(route, kind);
    route.timedTo = route.intactTo = start;
    route.timedFrom = route.intactFrom = end;
    route.length = route.unskilled = 0;
    route.distance = route.busy = start.rank = 0;
    route.room = capacity[kind.index * measures];
    for (let at = 1; at < measures; at++) route.otherRoom[at - 1] = capacity[kind.index * measures + at];
    let last = start;
    this.touch(start);
    for (let at = 0; at < count; at++) {
      const stop = stops[at];
      this.enter(route, stop);
      this.join(route, last, stop);
      stop.rank = at + 1;
      last = stop;
    }
    this.touch(end);
    this.join(route, last, end);
    end.rank = count + 1;
    this.moved += count + 2;
    this.total(route, last);
  }

  insert(stop: Visit, before: Visit): void {
    const { route, next: after } = before;
    this.cut(route, before, after);
    route.distance -= before.leg;
    route.busy -= before.legTime;
    this.enter(route, stop);
    this.join(route, before, stop);
    this.join(route, stop, after);
    stop.rank = (before.rank + after.rank) * 0.5;
    if (this.instance.windowed && after.rank - before.rank < LEAST_RANK_GAP) this.spreadRanks(route);
    this.inserted++;
    this.total(route, stop);
  }

  /** Takes out `count` stops in a row, and returns the visit that followed them. */
  remove(first: Visit, count: number): Visit {
    const { route, previous: before } = first;
    let distance = before.leg;
    let busy = before.legTime;
    let stop = first;
    for (let left = count; left > 0; left--) {
      const following = stop.next;
      distance += stop.leg;
      busy += stop.legTime + stop.service;
      route.room += stop.demand;
      if (this.detailed) this.countDetails(route, stop, -1);
      this.touch(stop);
      stop.route = this.nowhere;
      stop.previous = stop;
      stop.leg = -Infinity;
      stop = following;
    }
    this.cut(route, before, stop);
    route.distance -= distance;
    route.busy -= busy;
    route.length -= count;
    this.join(route, before, stop);
    this.moved += count + 2;
    this.total(route, before);
    return stop;
  }

  /** What this step has added to the routes' costs and penalties. */
  change(): number {
    let change = 0;
    for (let at = 0; at < this.changedCount; at++) {
      const { cost, overload, lateness, kept } = this.changedRoutes[at];
      change += cost - kept.cost;
      change +=
        this.overloadPenalty * (overload - kept.overload) + this.latenessPenalty * (lateness - kept.lateness);
    }
    return change;
  }

  longestDuration(): number {
    let longest = 0;
    for (let at = 0; at < this.used; at++)
      if (this.routes[at].duration > longest) longest = this.routes[at].duration;
    return longest;
  }

  /** Where waiting is not counted, the time warp at the route's end already holds any overtime. */
  overtime(route: Route, duration: number): number {
    const { windowed, waitsMatter } = this.instance;
    const { longest } = route.kind as VehicleKind;
    return duration > longest && (waitsMatter || !windowed) ? duration - longest : 0;
  }

  private cut(route: Route, before: Visit, after: Visit): void {
    this.touchRoute(route);
    this.touch(before);
    this.touch(after);
    if (this.instance.windowed) this.timing.forget(route, before, after);
  }

  private enter(route: Route, stop: Visit): void {
    this.touch(stop);
    stop.route = route;
    route.length++;
    route.room -= stop.demand;
    route.busy += stop.service;
    if (this.detailed) this.countDetails(route, stop, 1);
  }

  private countDetails(route: Route, stop: Visit, sign: number): void {
    const { instance } = this;
    const { measures, demand } = instance;
    for (let at = 1; at < measures; at++) route.otherRoom[at - 1] -= sign * demand[stop.id * measures + at];
    if (!instance.isSkilled(route.kind as VehicleKind, stop.id)) route.unskilled += sign;
  }

  private join(route: Route, from: Visit, to: Visit): void {
    const { instance } = this;
    const distance = instance.distances.between(from.site, to.site);
    const time = instance.timeOf(from.site, to.site, distance);
    from.next = to;
    to.previous = from;
    from.leg = distance;
    from.legTime = time;
    route.distance += distance;
    route.busy += time;
  }

  private spreadRanks(route: Route): void {
    for (let visit = route.start; visit !== route.end; visit = visit.next) {
      this.touch(visit.next);
      visit.next.rank = visit.rank + 1;
    }
    this.moved += route.length;
  }

  /** Works out a route's cost and faults, after a change beside `visit`. */
  private total(route: Route, visit: Visit): void {
    if (route.length === 0) {
      route.cost = route.overload = route.lateness = route.duration = 0;
      return;
    }
    const { instance, timing } = this;
    const { room, distance, otherRoom } = route;
    const broken = distance >= instance.impassable || route.unskilled > 0;
    route.cost = broken
      ? FORBIDDEN
      : (route.kind as VehicleKind).fixedCost + route.costPerDistance * distance;
    route.overload = (Math.abs(room) - room) * 0.5 * this.perDemand;
    for (let at = 0; at < otherRoom.length; at++)
      if (otherRoom[at] < 0) route.overload -= otherRoom[at] * this.perDemands[at + 1];
    if (!instance.timed) return;
    route.duration = instance.waitsMatter ? timing.duration(route, null, 0, null, 0) : route.busy;
    route.lateness = this.overtime(route, route.duration);
    if (!instance.windowed) return;
    timing.reach(visit);
    route.lateness += timing.warpAcross(visit, visit.legTime, visit.next);
  }
}

export function isFeasible(route: Route): boolean {
  return route.overload === 0 && route.lateness === 0 && route.cost < FORBIDDEN;
}
