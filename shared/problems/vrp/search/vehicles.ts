import type { VehicleKind } from "../model/fleet.ts";
import type { Parameters } from "../parameters.ts";
import type { Search } from "./search.ts";

const MOST_ROUTES = 3;
/** The chances that a route keeps its vehicle, takes that of another ruined route, or is given up. */
const KEEP = 0.35;
const TRADE = 0.15;
const GIVE_UP = 0.12;
const ADD_ROUTE = 0.2;

/**
 * Changes the vehicles of ruined routes. It draws several choices at once, since a smaller vehicle here needs
 * a larger one there, and takes the first that can carry the load at about the present cost.
 */
export class VehicleChange {
  /** The chance that a step changes vehicles. */
  readonly rate: number;
  private readonly search: Search;
  private readonly parameters: Parameters;
  /** A kind for each route, and then for a new one. null is no route. */
  private readonly drawn: (VehicleKind | null)[] = [];

  constructor(search: Search, parameters: Parameters) {
    this.search = search;
    this.parameters = parameters;
    const { kinds } = search.instance;
    const sizes = new Set(
      kinds.map(
        ({ capacity, fixedCost, costPerDistance }) => `${capacity[0]} ${fixedCost} ${costPerDistance}`,
      ),
    );
    this.rate =
      kinds.length < 2 ? 0 : parameters.vehicleChangeRate * (sizes.size > 1 ? 1 : parameters.likeVehicleRate);
  }

  /** Adds to `opening` the kinds of the routes that have no stops yet. */
  make(allowance: number, opening: VehicleKind[]): void {
    const { plan, ruin, tails, random } = this.search;
    const count = Math.min(MOST_ROUTES, ruin.cutCount);
    let tries = this.parameters.vehicleDraws;
    while (tries >= 1 && !this.draw(count, allowance)) tries--;
    if (tries < 1) return;
    for (let at = 0; at < count; at++) {
      const route = plan.changedRoutes[at];
      const kind = this.drawn[at];
      if (route.length > 0 && kind === route.kind) continue;
      if (kind) tails.changeKind(route, kind);
      else if (route.length > 0) ruin.remove(route.start.next, route.length);
      const fromStart = random.float() < 0.5;
      while (route.room < 0 && route.length > 0)
        ruin.remove(fromStart ? route.start.next : route.end.previous, 1);
      if (kind && route.length === 0) opening.push(kind);
    }
    const added = this.drawn[count];
    if (added) opening.push(added);
  }

  private draw(count: number, allowance: number): boolean {
    const { plan, random, instance } = this.search;
    const { kinds, capacity, measures } = instance;
    const { changedRoutes, spare } = plan;
    const { drawn } = this;
    const added = random.float() < ADD_ROUTE ? random.pick(kinds) : null;
    let room = added ? capacity[added.index * measures] : 0;
    let extra = added ? added.fixedCost : 0;
    let cost = 0;
    let differs = added !== null;
    this.search.trials += 3;
    for (let at = 0; at < count; at++) {
      const { kind: present, kept } = changedRoutes[at];
      const former = present as VehicleKind;
      const chance = former.firstStops.length > 0 ? 0 : random.float();
      let kind: VehicleKind | null = former;
      if (chance >= KEEP + TRADE + GIVE_UP) kind = random.pick(kinds);
      else if (chance >= KEEP + TRADE) kind = null;
      else if (chance >= KEEP) kind = changedRoutes[random.below(count)].kind;
      drawn[at] = kind;
      differs ||= kind !== former;
      room += kept.room + (kind ? capacity[kind.index * measures] : 0) - capacity[former.index * measures];
      extra += (kind ? kind.fixedCost + kind.costPerDistance * kept.distance : 0) - kept.cost;
      cost += kept.cost;
    }
    drawn[count] = added;
    if (
      !differs ||
      room < -this.parameters.vehicleShort / plan.perDemand ||
      extra > allowance + this.parameters.vehicleMargin * cost
    )
      return false;
    for (let at = 0; at <= count; at++) {
      const kind = drawn[at];
      if (kind === null) continue;
      let left = spare[kind.index];
      for (let other = 0; other <= count; other++)
        left += +(other < count && changedRoutes[other].kind === kind) - +(drawn[other] === kind);
      if (left < 0) return false;
    }
    return true;
  }
}
