import type { Work } from "../../../support/work.ts";
import type { VehicleKind } from "../model/fleet.ts";
import { eased } from "../model/gaps.ts";
import type { Imbalance } from "./imbalance.ts";
import type { Plan } from "./plan.ts";

const KIND_NS = 15;

/** Routes of one stop, with which every new route begins. */
export class SoloRoutes {
  /** The least that a route to each stop alone costs, and the kind that does it. Infinity and null where none can. */
  readonly least: Float64Array;
  readonly home: (VehicleKind | null)[];
  /** Kinds tried, for the count of work. */
  tried = 0;
  private readonly plan: Plan;
  private duration = 0.5;

  constructor(plan: Plan, work: Work) {
    const { size, kinds } = plan.instance;
    this.plan = plan;
    this.least = new Float64Array(size).fill(Infinity);
    this.home = plan.stops.map(({ id }) => {
      let home: VehicleKind | null = null;
      for (const kind of kinds) {
        const cost = this.costOf(id, kind, this.least[id]);
        if (cost >= this.least[id]) continue;
        this.least[id] = cost;
        home = kind;
      }
      return home;
    });
    work.spend(size * kinds.length * KIND_NS);
  }

  /** The spare kind that serves the stop for less than `offer.cost`, which it then lowers. */
  cheapestKind(stop: number, offer: { cost: number }, imbalance: Imbalance): VehicleKind | null {
    const { spare, instance } = this.plan;
    let best: VehicleKind | null = null;
    for (let index = 0; index < spare.length; index++) {
      if (spare[index] <= 0) continue;
      this.tried += 8;
      const alone = this.costOf(stop, instance.kinds[index], offer.cost);
      const cost = alone < Infinity ? alone + imbalance.raising(0, this.duration) : alone;
      if (cost >= offer.cost) continue;
      offer.cost = cost;
      best = instance.kinds[index];
    }
    this.tried += spare.length;
    return best;
  }

  /** Infinity if the route breaks a rule, or costs `limit` or more. */
  costOf(stop: number, kind: VehicleKind, limit: number): number {
    const { instance } = this.plan;
    const { distances, measures, demand, capacity } = instance;
    const out = distances.into(stop, kind.start);
    const back = distances.between(stop, kind.end);
    const cost = kind.fixedCost + kind.costPerDistance * (out + back);
    if (cost >= limit || out + back >= instance.impassable || !instance.isSkilled(kind, stop))
      return Infinity;
    for (let measure = 0; measure < measures; measure++)
      if (demand[stop * measures + measure] > capacity[kind.index * measures + measure]) return Infinity;
    if (!instance.timed) return cost;
    const timeOut = instance.timeOf(kind.start, stop, out);
    const rest = instance.service[stop] + instance.timeOf(stop, kind.end, back);
    const begin = instance.gaps.reopening(stop, Math.max(instance.open[stop], kind.shift[0] + timeOut));
    this.duration = timeOut + rest;
    const fits =
      begin <= instance.close[stop] && begin + rest <= eased(kind.shift[1]) && this.duration <= kind.longest;
    return fits ? cost : Infinity;
  }
}
