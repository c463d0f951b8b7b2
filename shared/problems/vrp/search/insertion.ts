import type { Random } from "../../../support/random.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Parameters } from "../parameters.ts";
import type { Imbalance } from "./imbalance.ts";
import { FORBIDDEN, type Plan } from "./plan.ts";
import type { Route, Visit } from "./route.ts";
import type { SoloRoutes } from "./solo-routes.ts";

/** Each neighbour takes two bits of a small integer. */
const SIFTED_AT_ONCE = 15;

/** Puts a stop where it costs least: beside a neighbour, at the end of a route, or in a route of its own. */
export class Insertion {
  /** What the last insertion cost, penalties included. The caller sets it first to the most that it may cost. */
  cost = 0.5;
  /** Neighbours sifted, positions measured, and positions timed, for the count of work. */
  sifted = 0;
  measured = 0;
  timed = 0;
  private readonly plan: Plan;
  private readonly imbalance: Imbalance;
  private readonly solo: SoloRoutes;
  private readonly random: Random;
  private readonly plain: boolean;
  private best: Visit | null = null;
  private firstNeighbours = 0;
  private neighbours = 0;
  private otherRoutes = 0;
  private blinkSpacing = 0;
  private untilBlink = 0;
  private turn = 0;

  constructor(plan: Plan, imbalance: Imbalance, solo: SoloRoutes, random: Random) {
    const { measures, timed, skilled } = plan.instance;
    this.plan = plan;
    this.imbalance = imbalance;
    this.solo = solo;
    this.random = random;
    this.plain = measures === 1 && !timed && !skilled;
  }

  /** `blinkRate` is the chance that a position is passed over although it is the best so far. */
  configure(parameters: Parameters, blinkRate: number): void {
    this.neighbours =
      Math.min(this.plan.stops[0]?.near.length ?? 0, Math.round(parameters.insertionNeighbours)) | 0;
    this.firstNeighbours = Math.min(this.neighbours, Math.round(parameters.firstNeighbours)) | 0;
    this.otherRoutes = Math.round(parameters.routeEnds) | 0;
    this.blinkSpacing = Math.min(2 ** 29, 2 / blinkRate) | 0;
    this.untilBlink = this.blinkSpacing >> 1;
  }

  /** Returns whether the stop found a place for less than `cost`. */
  nearby(stop: Visit): boolean {
    const { plan, neighbours } = this;
    this.best = null;
    // The nearest few set a price, which spares most of the others a closer look.
    for (let from = 0, to = this.firstNeighbours; from < neighbours; from = to, to += SIFTED_AT_ONCE) {
      if (to > neighbours) to = neighbours;
      for (let passed = this.sift(stop, from, to); passed !== 0; passed &= passed - 1) {
        const bit = 31 - Math.clz32(passed & -passed);
        const other = stop.near[from + (bit >> 1)];
        this.judge(stop, (bit & 1) === 0 ? other : other.previous);
      }
    }
    this.sifted += neighbours;
    // A depot's long legs pass many stops that are near neither of their ends.
    for (let at = 0; at < plan.changedCount; at++) this.judgeEnds(stop, plan.changedRoutes[at]);
    for (let left = Math.min(plan.used, this.otherRoutes); left > 0; left--) {
      if (++this.turn >= plan.used) this.turn = 0;
      if (!plan.routes[this.turn].changed) this.judgeEnds(stop, plan.routes[this.turn]);
    }
    return this.place(stop);
  }

  /** The same, over every position of every route that has room. */
  anywhere(stop: Visit): boolean {
    const { plan } = this;
    this.best = null;
    for (let at = 0; at < plan.used; at++) {
      const route = plan.routes[at];
      if (route.room < stop.demand) continue;
      for (let visit = route.start; visit !== route.end; visit = visit.next) this.judge(stop, visit);
    }
    this.sifted += plan.used;
    return this.place(stop);
  }

  /**
   * Marks the positions after and before some neighbours that could beat `cost`. A leg is reached through its
   * nearer end, so splitting it adds at least twice the distance to that end, less the leg itself.
   */
  private sift({ near, detours, demand }: Visit, from: number, to: number): number {
    const { cost } = this;
    const penalty = this.plan.overloadPenalty * this.plan.perDemand;
    let passed = 0;
    for (let at = to - 1; at >= from; at--) {
      const { route, leg, previous } = near[at];
      const limit = cost - penalty * addedOverload(demand, route.room);
      const after = +(route.costPerDistance * (detours[2 * at] - leg) < limit);
      const before = +(route.costPerDistance * (detours[2 * at + 1] - previous.leg) < limit);
      passed = (passed << 2) | (before << 1) | after;
    }
    return passed;
  }

  private judgeEnds(stop: Visit, route: Route): void {
    const { overloadPenalty, perDemand } = this.plan;
    this.sifted++;
    if (
      route.length === 0 ||
      overloadPenalty * perDemand * addedOverload(stop.demand, route.room) >= this.cost
    )
      return;
    this.judge(stop, route.start);
    this.judge(stop, route.end.previous);
  }

  /** Takes the position after `before` as the best, if it costs less than `cost`. */
  private judge(stop: Visit, before: Visit): void {
    const { plan } = this;
    const { distances } = plan.instance;
    const { route, next: after } = before;
    const distanceIn = distances.into(stop.site, before.site);
    const distanceOut = distances.between(stop.site, after.site);
    let cost = route.costPerDistance * (distanceIn + distanceOut - before.leg);
    cost += plan.overloadPenalty * plan.perDemand * addedOverload(stop.demand, route.room);
    this.measured++;
    if (!(cost < this.cost) || before === this.best) return;
    if (after.pinned || distanceIn + distanceOut >= plan.instance.impassable) return;
    if (!this.plain) {
      cost += this.otherCosts(stop, before, distanceIn, distanceOut, this.cost - cost);
      if (!(cost < this.cost)) return;
    }
    if (--this.untilBlink < 0) this.untilBlink = this.random.below(this.blinkSpacing);
    else {
      this.cost = cost;
      this.best = before;
    }
  }

  private place(stop: Visit): boolean {
    const { plan, solo } = this;
    const kind = solo.least[stop.id] < this.cost ? solo.cheapestKind(stop.id, this, this.imbalance) : null;
    const before = kind === null ? this.best : plan.open(kind).start;
    if (before === null) return false;
    plan.insert(stop, before);
    return true;
  }

  /** What the other measures, the skills and the times add. It may stop counting at `limit`. */
  private otherCosts(
    stop: Visit,
    before: Visit,
    distanceIn: number,
    distanceOut: number,
    limit: number,
  ): number {
    const { plan } = this;
    const { instance, timing } = plan;
    const { measures } = instance;
    const { route, next: after } = before;
    this.timed++;
    if (instance.skilled && !instance.isSkilled(route.kind as VehicleKind, stop.id)) return FORBIDDEN;
    let cost = 0;
    for (let at = 1; at < measures; at++) {
      const over = addedOverload(instance.demand[stop.id * measures + at], route.otherRoom[at - 1]);
      cost += plan.overloadPenalty * plan.perDemands[at] * over;
    }
    if (!instance.timed) return cost;
    const timeIn = instance.timeOf(before.site, stop.site, distanceIn);
    const timeOut = instance.timeOf(stop.site, after.site, distanceOut);
    let later = -route.lateness;
    if (instance.windowed) {
      timing.reach(before);
      later += timing.warpThrough(before, timeIn, stop, timeOut, after);
      if (!instance.waitsMatter) return cost + plan.latenessPenalty * later;
    }
    const busy = route.busy + timeIn + stop.service + timeOut - before.legTime;
    const withoutWaits = cost + this.timeCost(route, later, busy);
    if (!instance.waitsMatter || withoutWaits >= limit) return withoutWaits;
    return cost + this.timeCost(route, later, timing.duration(route, before, timeIn, stop, timeOut));
  }

  private timeCost(route: Route, later: number, duration: number): number {
    const { plan, imbalance } = this;
    return (
      plan.latenessPenalty * (later + plan.overtime(route, duration)) +
      imbalance.raising(route.duration, duration)
    );
  }
}

/** The part of `demand` that does not fit in `room`. Absolute values stand in for branches. */
function addedOverload(demand: number, room: number): number {
  const over = demand - (room + Math.abs(room)) * 0.5;
  return (over + Math.abs(over)) * 0.5;
}
