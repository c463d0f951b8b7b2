import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { Instance } from "../model/instance.ts";
import { findNeighbours, type Neighbours } from "../model/neighbours.ts";
import type { Trip } from "../model/trips.ts";
import type { Parameters } from "../parameters.ts";
import { Best } from "./best.ts";
import { featuresOf } from "./features.ts";
import { Imbalance } from "./imbalance.ts";
import { Insertion } from "./insertion.ts";
import { InsertionOrder } from "./order.ts";
import { FORBIDDEN, Plan } from "./plan.ts";
import { RoutePool } from "./pool/route-pool.ts";
import type { Visit } from "./route.ts";
import { Ruin } from "./ruin.ts";
import { type Scales, scalesOf } from "./scales.ts";
import { SoloRoutes } from "./solo-routes.ts";
import { Tails } from "./tails.ts";

/** The charges were measured on up to about this many stops. More miss the cache. */
const CACHED_STOPS = 1000;
const SLOWDOWN_PER_DOUBLING = 0.15;

/** The state that all stages share: the plan, the best so far, and the means to change them. */
export class Search {
  readonly instance: Instance;
  readonly random: Random;
  readonly plan: Plan;
  readonly imbalance: Imbalance;
  readonly best: Best;
  readonly neighbours: Neighbours;
  readonly solo: SoloRoutes;
  readonly insertion: Insertion;
  readonly ruin: Ruin;
  readonly tails: Tails;
  readonly order: InsertionOrder;
  readonly pool = new RoutePool();
  /** How many times it has been annealed. */
  rounds = 0;
  readonly bound = -Infinity;
  /** Whether the best plan is known to be optimal. */
  closed: boolean;
  /** Steps of ruin and recreate, and tail swaps tried, for the count of work. */
  steps = 0;
  trials = 0;
  private measuredScales: Scales | null = null;

  constructor(instance: Instance, parameters: Parameters, random: Random, work: Work) {
    this.instance = instance;
    this.random = random;
    this.closed = instance.size === 0 || instance.kinds.length === 0;
    this.plan = new Plan(instance);
    this.imbalance = new Imbalance(this.plan);
    this.best = new Best(this.plan);
    this.neighbours = findNeighbours(instance, parameters, work);
    this.listNeighbours(parameters, work);
    this.solo = new SoloRoutes(this.plan, work);
    this.insertion = new Insertion(this.plan, this.imbalance, this.solo, random);
    this.ruin = new Ruin(this.plan, this.neighbours, random);
    this.tails = new Tails(this.plan);
    this.order = new InsertionOrder(instance, this.solo.least, parameters, random);
  }

  get slowdown(): number {
    return 1 + SLOWDOWN_PER_DOUBLING * Math.max(0, Math.log2(this.instance.size / CACHED_STOPS));
  }

  get value(): number {
    return this.best.cost;
  }

  /** They are taken from the first plan, so that every stage has the same. */
  scales(parameters: Parameters): Scales {
    this.measuredScales ??= scalesOf(this.plan, parameters.depotLegWeight);
    return this.measuredScales;
  }

  features(): { size: number } & Record<string, number> {
    return featuresOf(this.plan);
  }

  returnToBest(): void {
    this.adopt(this.best.trips());
  }

  /** Empties the plan, and makes every rule strict. */
  clear(): void {
    const { plan } = this;
    for (const route of plan.routes.slice(0, plan.used)) plan.remove(route.start.next, route.length);
    plan.closeEmpty();
    plan.overloadPenalty = plan.latenessPenalty = FORBIDDEN;
  }

  /** Replaces the plan with routes that are known to be feasible. */
  adopt(trips: Trip[]): void {
    const { plan } = this;
    this.clear();
    for (const { kind, stops } of trips)
      plan.rewrite(plan.open(kind), kind, this.visitsOf(stops), stops.length);
    this.best.commit();
  }

  visitsOf(stops: readonly number[]): Visit[] {
    return stops.map((stop) => this.plan.stops[stop]);
  }

  /** Gives each stop the neighbours beside which it may be inserted. A side that time rules out is infinitely far. */
  private listNeighbours(parameters: Parameters, work: Work): void {
    const { plan, instance } = this;
    const { nearest, width } = this.neighbours;
    const count = Math.min(width, Math.round(parameters.insertionNeighbours));
    const detour = (from: Visit, to: Visit): number => {
      const distance = instance.distances.between(from.id, to.id);
      return from.open + from.service + instance.timeOf(from.id, to.id, distance) > to.close
        ? Infinity
        : 2 * distance;
    };
    for (const stop of plan.stops) {
      // Starting from a fraction makes every list one of doubles.
      stop.detours = [Infinity];
      for (let at = 0; at < count; at++) {
        const other = plan.stops[nearest[stop.id * width + at]];
        stop.near.push(other);
        stop.detours[2 * at] = detour(other, stop);
        stop.detours[2 * at + 1] = detour(stop, other);
      }
    }
    work.spend(plan.stops.length * (1500 + 50 * count));
  }
}
