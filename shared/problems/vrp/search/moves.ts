import { NOISE_RUN, noiseTable } from "../../common/noise.ts";
import type { Parameters } from "../parameters.ts";
import type { Visit } from "./route.ts";
import type { Search } from "./search.ts";
import { changeVehicles } from "./vehicles.ts";

/** The moves of the annealing. Each is kept if it adds less than the temperature allows. */
export class Moves {
  temperature = 0.5;
  /** What the search takes leaving each stop out to cost. */
  absenceCost: Float64Array;
  private readonly search: Search;
  private readonly parameters: Parameters;
  private readonly noise = noiseTable();
  private longest = 0.5;

  constructor(search: Search, parameters: Parameters) {
    const { instance } = search;
    this.search = search;
    this.parameters = parameters;
    this.absenceCost = instance.absenceCost;
    this.longest = search.plan.longestDuration();
    search.ruin.configure(parameters);
    search.insertion.configure(parameters, parameters.blinkRate);
  }

  /** Removes strings near `seed`, perhaps changes what is left of their routes, and puts the stops back. */
  ruinAndRecreate(seed: number): void {
    const { search, parameters, absenceCost } = this;
    const { plan, ruin, insertion, random, instance } = search;
    const { removed } = ruin;
    let allowance = this.temperature * this.noise[random.below(NOISE_RUN)];
    let draw = random.float();
    const swapsTails = draw < parameters.tailSwapRate;
    draw -= parameters.tailSwapRate;
    const opens = !swapsTails && draw < parameters.newRouteRate;
    search.steps++;
    ruin.around(seed, swapsTails ? 2 : 1);
    search.order.arrange(removed, ruin.count);
    if (swapsTails && ruin.cutCount > 1) this.swapRuinedTails(allowance - plan.change());
    if (instance.kinds.length > 1 && random.float() < parameters.vehicleChangeRate) changeVehicles(search);
    plan.closeEmpty();
    if (plan.absent.size > 0) {
      for (let at = 0; at < ruin.count; at++)
        if (plan.absent.has(removed[at])) allowance += absenceCost[removed[at]];
    }
    const placed = opens && ruin.count > 0 && this.openRoute(removed[0]) ? 1 : 0;
    // Optional stops may pay only together, so now and then all are taken whatever each one costs.
    const takesAll = plan.absent.size > plan.missing && random.float() < parameters.takeAllRate;
    let left = allowance - plan.change() - this.addedImbalance();
    for (let at = placed; at < ruin.count && left > 0; at++) {
      const stop = plan.stops[removed[at]];
      const absence = absenceCost[stop.id];
      insertion.cost = takesAll || left < absence ? left : absence;
      if (insertion.nearby(stop)) {
        left -= insertion.cost;
        if (stop.route.duration > insertion.longest) insertion.longest = stop.route.duration;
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

  /** A new route seldom pays for its first stop alone, so the greedy insertion would not open one. */
  private openRoute(stop: number): boolean {
    const { plan, solo, random, instance } = this.search;
    const kind = random.float() < 0.5 ? solo.home[stop] : random.pick(instance.kinds);
    if (!kind || plan.spare[kind.index] <= 0 || solo.costOf(stop, kind, Infinity) === Infinity) return false;
    plan.insert(plan.stops[stop], plan.open(kind).start);
    return true;
  }

  /** What the step has added through `balance`. It also tells the insertion the longest duration. */
  private addedImbalance(): number {
    const { plan, insertion, instance } = this.search;
    if (instance.balance === 0) return 0;
    insertion.longest = plan.longestDuration();
    this.search.tails.walked += plan.used;
    return instance.balance * (insertion.longest - this.longest);
  }

  private conclude(allowance: number): void {
    const { plan, best, insertion } = this.search;
    if (plan.change() + this.addedImbalance() < allowance) {
      best.commit();
      this.longest = insertion.longest;
    } else plan.undo();
  }
}
