/**
 * Tail swaps: the 2-opt* of Potvin and Rousseau (1995), "An exchange heuristic for routeing problems with time
 * windows", and plain 2-opt where routes may be reversed. Ours also makes them inside a ruin, whose slack
 * lets through swaps that would break a rule alone.
 */
import type { VehicleKind } from "../model/fleet.ts";
import type { Plan } from "./plan.ts";
import type { Route, Visit } from "./route.ts";

export class Tails {
  /** Visits passed, for the count of work. */
  walked = 0;
  private readonly plan: Plan;
  private readonly one: Visit[];
  private readonly other: Visit[];

  constructor(plan: Plan) {
    this.plan = plan;
    this.one = plan.stops.slice();
    this.other = plan.stops.slice();
  }

  /**
   * Exchanges what follows two visits of different routes, unless that seems to cost `limit` or more.
   * The estimate is exact for two vehicles of one kind with one measure.
   */
  swap(a: Visit, b: Visit, limit: number): boolean {
    const { plan, one, other } = this;
    const { instance, timing } = plan;
    const fromA = instance.distances.between(a.site, b.next.site);
    const fromB = instance.distances.between(b.site, a.next.site);
    let cost = a.route.costPerDistance * (fromA + fromB - a.leg - b.leg);
    if (cost >= limit || a.next.pinned || b.next.pinned || !(a.next.isStop || b.next.isStop)) return false;
    if (!a.isStop && !b.isStop && a.route.kind === b.route.kind) return false;
    if (instance.windowed) {
      timing.reach(a);
      timing.reach(b);
      const warp =
        timing.warpAcross(a, instance.timeOf(a.site, b.next.site, fromA), b.next) +
        timing.warpAcross(b, instance.timeOf(b.site, a.next.site, fromB), a.next);
      cost += plan.latenessPenalty * (warp - a.route.lateness - b.route.lateness);
      if (cost >= limit) return false;
    }
    if (cost + this.overloadCost(a.route, b.route, this.loadAfter(b) - this.loadAfter(a)) >= limit)
      return false;
    const inOne = this.tail(b, one, this.head(a, one, 0));
    this.rewriteBoth(a.route, inOne, b.route, this.tail(a, other, this.head(b, other, 0)));
    return true;
  }

  /** The same, but joins the two visits to each other and their successors too, which reverses some stops. */
  cross(a: Visit, b: Visit, limit: number): boolean {
    const { plan, one, other } = this;
    const { distances } = plan.instance;
    const { route } = a;
    const added = distances.between(a.site, b.site) + distances.between(a.next.site, b.next.site);
    const cost = route.costPerDistance * (added - a.leg - b.leg);
    if (cost >= limit || a.next.pinned || b.next.pinned || a.next === b || b.next === a) return false;
    if (route === b.route) {
      const toA = this.head(a, one, 0);
      const toB = this.head(b, one, 0);
      const count = this.tail(b, one, toB);
      reverse(one, Math.min(toA, toB), Math.max(toA, toB));
      plan.rewrite(route, route.kind as VehicleKind, one, count);
      return true;
    }
    if ((b.route.kind as VehicleKind).firstStops.length > 0 || !(a.next.isStop || b.isStop)) return false;
    const gained = this.loadAfter(b.route.start) - this.loadAfter(b) - this.loadAfter(a);
    if (cost + this.overloadCost(route, b.route, gained) >= limit) return false;
    const headOfA = this.head(a, one, 0);
    const inOne = this.head(b, one, headOfA);
    const tailOfA = this.tail(a, other, 0);
    reverse(one, headOfA, inOne);
    reverse(other, 0, tailOfA);
    this.rewriteBoth(route, inOne, b.route, this.tail(b, other, tailOfA));
    return true;
  }

  /** Hands a route to another kind of vehicle. */
  changeKind(route: Route, kind: VehicleKind): void {
    this.plan.rewrite(route, kind, this.one, this.tail(route.start, this.one, 0));
  }

  /** What it adds in penalties to move `load` from the second route to the first. */
  private overloadCost(first: Route, second: Route, load: number): number {
    const { overloadPenalty, perDemand } = this.plan;
    const over = Math.max(0, load - first.room) + Math.max(0, -load - second.room);
    return overloadPenalty * (over * perDemand - first.overload - second.overload);
  }

  private rewriteBoth(first: Route, inOne: number, second: Route, inOther: number): void {
    this.plan.rewrite(first, first.kind as VehicleKind, this.one, inOne);
    this.plan.rewrite(second, second.kind as VehicleKind, this.other, inOther);
  }

  private loadAfter(visit: Visit): number {
    let load = 0;
    for (let stop = visit.next; stop.isStop; stop = stop.next, this.walked++) load += stop.demand;
    return load;
  }

  /** Appends the stops up to `visit` to a list of `count`, and returns the new count. */
  private head(visit: Visit, list: Visit[], count: number): number {
    let end = count;
    for (let at = visit.route.start; at !== visit; at = at.next) list[end++] = at.next;
    this.walked += end - count;
    return end;
  }

  /** The same for the stops after `visit`. */
  private tail(visit: Visit, list: Visit[], count: number): number {
    let end = count;
    for (let at = visit.next; at.isStop; at = at.next) list[end++] = at;
    this.walked += end - count;
    return end;
  }
}

function reverse(list: Visit[], from: number, to: number): void {
  for (let low = from, high = to - 1; low < high; low++, high--) {
    const visit = list[low];
    list[low] = list[high];
    list[high] = visit;
  }
}
