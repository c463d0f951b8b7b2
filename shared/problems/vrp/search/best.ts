import type { VehicleKind } from "../model/fleet.ts";
import type { Trip } from "../model/trips.ts";
import type { Plan } from "./plan.ts";
import type { Visit } from "./route.ts";

/** A gain smaller than this share of the cost is rounding error. */
const NOISE = 1e-11;

/** The best feasible plan so far. Only what has changed since the last one is copied. */
export class Best {
  cost = Infinity;
  missing = 2 ** 29;
  private readonly plan: Plan;
  /** By each visit's id. A plan never makes more routes than it has stops, and two to spare. */
  private readonly next: Int32Array;
  private readonly kinds = new Map<number, VehicleKind>();
  private readonly isStale: Uint8Array;
  private readonly stale: Visit[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    this.next = new Int32Array(3 * plan.instance.size + 8);
    this.isStale = new Uint8Array(this.next.length);
  }

  /** Commits the plan's step, and keeps the result if it is the best. */
  commit(): void {
    const { plan, stale, isStale } = this;
    const { balance } = plan.instance;

    for (let at = 0; at < plan.visitCount; at++) {
      const visit = plan.changedVisits[at];
      if (isStale[visit.id] === 0) stale.push(visit);
      isStale[visit.id] = 1;
    }
    plan.commit();
    if (plan.overloadedRoutes + plan.lateRoutes > 0 || plan.missing > this.missing) return;
    const cost = plan.totalCost + (balance > 0 ? balance * plan.longestDuration() : 0);
    if (plan.missing === this.missing && cost + NOISE * Math.abs(cost) >= this.cost) return;
    this.cost = cost;
    this.missing = plan.missing;
    for (let visit = stale.pop(); visit; visit = stale.pop()) {
      const { id, route } = visit;
      isStale[id] = 0;
      this.next[id] = visit.next.id;
      if (visit !== route.start) continue;
      if (route.kind === null) this.kinds.delete(id);
      else this.kinds.set(id, route.kind);
    }
  }

  trips(): Trip[] {
    const { next, plan } = this;
    return Array.from(this.kinds, ([start, kind]) => {
      const stops: number[] = [];
      for (let stop = next[start]; stop < plan.instance.size; stop = next[stop]) stops.push(stop);
      return { kind, stops };
    });
  }
}
