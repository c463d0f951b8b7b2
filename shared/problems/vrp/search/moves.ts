import { NOISE_RUN, noiseTable } from "../../common/noise.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Parameters } from "../parameters.ts";
import { FORBIDDEN, isFeasible } from "./plan.ts";
import type { Visit } from "./route.ts";
import type { Search } from "./search.ts";
import { VehicleChange } from "./vehicles.ts";

/** The moves of the annealing. Each is kept if it adds less than the temperature allows. */
export class Moves {
  temperature = 0.5;
  private softness = 0.5;
  /** What the search takes leaving each stop out to cost. */
  absenceCost: Float64Array;
  private readonly search: Search;
  private readonly parameters: Parameters;
  private readonly noise = noiseTable();
  private readonly vehicleChange: VehicleChange;
  /** The kinds of the routes that this step opens. */
  private readonly opening: VehicleKind[] = [];

  constructor(search: Search, parameters: Parameters) {
    const { instance } = search;
    this.search = search;
    this.parameters = parameters;
    this.vehicleChange = new VehicleChange(search, parameters);
    this.absenceCost = instance.absenceCost;
    this.soften(parameters.firstSoftness);
    search.ruin.configure(parameters);
    search.insertion.configure(parameters, parameters.blinkRate);
  }

  soften(softness: number): void {
    this.softness = softness;
    this.search.imbalance.rebase(softness);
  }

  /** Removes strings near `seed`, perhaps changes what is left of their routes, and puts the stops back. */
  ruinAndRecreate(seed: number): void {
    const { search, parameters, absenceCost } = this;
    const { plan, ruin, insertion, imbalance, random } = search;
    const { removed } = ruin;
    const { opening } = this;
    let allowance = this.temperature * this.noise[random.below(NOISE_RUN)];
    const swapsTails = random.float() < parameters.tailSwapRate;
    search.steps++;
    ruin.around(seed, swapsTails ? 2 : 1);
    if (swapsTails && ruin.cutCount > 1) this.swapRuinedTails(allowance - plan.change());
    else if (ruin.cutCount > 0 && random.float() < parameters.splitRouteRate) this.split(ruin.cuts[0]);
    if (this.vehicleChange.rate > 0 && random.float() < this.vehicleChange.rate)
      this.vehicleChange.make(allowance, opening);
    search.order.arrange(removed, ruin.count);
    plan.closeEmpty();
    if (plan.absent.size > 0) {
      for (let at = 0; at < ruin.count; at++)
        if (plan.absent.has(removed[at])) allowance += absenceCost[removed[at]];
    }
    // A new route seldom pays for its first stop alone, so the greedy insertion would not open one.
    const home =
      ruin.count > 0 && random.float() < parameters.newRouteRate ? search.solo.home[removed[0]] : null;
    if (home) opening.push(home);
    let placed = 0;
    while (opening.length > 0) placed += this.openRoute(opening.pop() as VehicleKind, placed);
    // Optional stops may pay only together, so now and then all are taken whatever each one costs.
    const takesAll = plan.absent.size > plan.missing && random.float() < parameters.takeAllRate;
    let left = allowance - plan.change() - imbalance.change();
    for (let at = placed; at < ruin.count && left > 0; at++) {
      const stop = plan.stops[removed[at]];
      const absence = absenceCost[stop.id];
      insertion.cost = takesAll || left < absence ? left : absence;
      if (insertion.nearby(stop)) {
        left -= insertion.cost;
        imbalance.change();
      } else {
        left -= absence;
        allowance -= absence;
      }
    }
    if (left > 0) this.conclude(allowance);
    else plan.undo();
  }

  /** Tries to make `stop` adjacent to a few of its neighbours by a tail swap alone. */
  swapTails(stop: Visit, tries: number): void {
    const { search } = this;
    const { plan, tails, random, instance } = search;
    if (stop.route === plan.nowhere) return;
    const allowance = this.temperature * this.noise[random.below(NOISE_RUN)];
    const leads = random.float() < 0.5;
    for (let at = Math.min(tries, stop.near.length) - 1; at >= 0; at--) {
      const other = stop.near[at];
      if (other.route === plan.nowhere) continue;
      search.trials += instance.reversible ? 2 : 1;
      const a = leads ? stop : stop.previous;
      const made =
        (other.route !== stop.route && tails.swap(a, leads ? other.previous : other, allowance)) ||
        (instance.reversible && tails.cross(a, leads ? other : other.previous, allowance));
      if (!made) continue;
      plan.closeEmpty();
      this.conclude(allowance);
      return;
    }
  }

  private swapRuinedTails(limit: number): void {
    const { tails, ruin, random, instance } = this.search;
    const a = ruin.cuts[0];
    const b = ruin.cuts[1 + random.below(ruin.cutCount - 1)];
    if (instance.reversible && random.float() < 0.5) tails.cross(a, b, limit);
    else tails.swap(a, b, limit);
  }

  /** Gives what follows `cut` to a spare vehicle: one of the same kind if there is one. */
  private split(cut: Visit): void {
    const { plan, tails, random, instance } = this.search;
    const same = cut.route.kind as VehicleKind;
    const kind = plan.spare[same.index] > 0 ? same : random.pick(instance.kinds);
    if (cut.isStop && cut.next.isStop && plan.spare[kind.index] > 0)
      tails.swap(cut, plan.open(kind).start, FORBIDDEN / 2);
  }

  /** Starts a route with the removed stop at `at`, if it can. Returns how many stops it has placed. */
  private openRoute(kind: VehicleKind, at: number): number {
    const { plan, solo, ruin } = this.search;
    if (at >= ruin.count || plan.spare[kind.index] <= 0) return 0;
    if (solo.costOf(ruin.removed[at], kind, Infinity) === Infinity) return 0;
    plan.insert(plan.stops[ruin.removed[at]], plan.open(kind).start);
    return 1;
  }

  private conclude(allowance: number): void {
    const { plan, best, imbalance, pool } = this.search;
    if (plan.change() + imbalance.change() < allowance) {
      for (let at = 0; pool.collecting && at < plan.changedCount; at++) {
        const route = plan.changedRoutes[at];
        if (
          route.length > 0 &&
          Math.abs(route.cost - route.kept.cost) > 1e-9 * route.cost &&
          isFeasible(route)
        )
          pool.add(route);
      }
      best.commit();
      imbalance.rebase(this.softness);
    } else plan.undo();
  }
}
