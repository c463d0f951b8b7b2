/** A few stops are planned exactly: every feasible route is listed, and a dynamic program over subsets joins them. */

import type { Work } from "../../../support/work.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Trip } from "../model/trips.ts";
import type { Parameters } from "../parameters.ts";
import { charge } from "./charges.ts";
import { isFeasible } from "./plan.ts";
import type { Route, Visit } from "./route.ts";
import type { Search } from "./search.ts";

const PAIR_NS = 20;
const NODE_NS = 180;

/** Some routes that serve one subset of the stops. `before` leads to the others. */
interface Label {
  cost: number;
  longest: number;
  trip: Trip | null;
  before: Label | null;
}

/** It proves nothing if the work runs out. */
export function solveExactly(search: Search, _: Parameters, work: Work): void {
  const { size, kinds, absenceCost, required, balance } = search.instance;
  const all = 2 ** size - 1;
  let plans = Array.from({ length: all + 1 }, (_, set): Label[] =>
    set === 0 ? [{ cost: 0, longest: 0, trip: null, before: null }] : [],
  );
  search.clear();
  search.best.commit();
  for (const kind of kinds) {
    const routes = routesBySubset(search, kind, work);
    for (let vehicle = 0; vehicle < kind.count && !work.exhausted; vehicle++)
      plans = withVehicle(plans, routes, kind.firstStops.length > 0, balance > 0, work);
  }
  const proven = !work.exhausted;
  let best: { missing: number; cost: number; label: Label } | undefined;
  for (let set = 0; proven && set <= all; set++) {
    const left = Array.from(absenceCost.filter((_, stop) => (set >> stop) % 2 === 0));
    const missing = left.filter((absence) => absence === required).length;
    const prizes = left.reduce((sum, absence) => (absence < required ? sum + absence : sum), 0);
    for (const label of plans[set]) {
      const cost = label.cost + prizes + balance * label.longest;
      if (!best || (missing - best.missing || cost - best.cost) < 0) best = { missing, cost, label };
    }
  }
  const trips: Trip[] = [];
  for (let label = best?.label; label?.trip; label = label.before as Label) trips.push(label.trip);
  if (best) search.adopt(trips);
  else search.returnToBest();
  search.closed = best !== undefined;
}

function routesBySubset(search: Search, kind: VehicleKind, work: Work): Label[][] {
  const { plan, instance } = search;
  const routes = Array.from({ length: 2 ** instance.size }, (): Label[] => []);
  const extend = (route: Route, set: number): void => {
    if (route.length > 0 && isFeasible(route)) {
      const label: Label = { cost: route.cost, longest: route.duration, trip: null, before: null };
      if (keep(routes[set], label, instance.balance > 0))
        label.trip = { kind, stops: route.stops().map(({ id }) => id) };
    }
    // Without the triangle inequality, a further stop may still mend the way home, but nothing before it.
    const last = route.end.previous;
    if (
      route.overload > 0 ||
      route.unskilled > 0 ||
      (last.isStop && last.previous.leg >= instance.impassable)
    )
      return;
    if (instance.windowed) plan.timing.reach(last);
    if (instance.windowed && last.warpTo > 0) return;
    for (const stop of plan.stops) {
      if (stop.pinned || stop.route === route || work.exhausted) continue;
      plan.insert(stop, last);
      extend(route, set | (1 << stop.id));
      plan.remove(stop, 1);
    }
    work.spend(NODE_NS);
    charge(search, work);
  };
  const route = plan.open(kind);
  const first: Visit[] = search.visitsOf(kind.firstStops);
  plan.rewrite(route, kind, first, first.length);
  extend(
    route,
    first.reduce((set, { id }) => set | (1 << id), 0),
  );
  plan.undo();
  return routes;
}

/** The plans for each subset once one more vehicle may, or with `forced` must, drive one of `routes`. */
function withVehicle(
  plans: Label[][],
  routes: Label[][],
  forced: boolean,
  balanced: boolean,
  work: Work,
): Label[][] {
  return plans.map((without, set) => {
    const labels = forced ? [] : without.slice();
    let pairs = 0;
    for (let part = set; part > 0; part = (part - 1) & set, pairs++) {
      for (const { cost, longest, trip } of routes[part]) {
        for (const before of plans[set ^ part]) {
          keep(
            labels,
            { cost: cost + before.cost, longest: Math.max(longest, before.longest), trip, before },
            balanced,
          );
          pairs += 3;
        }
      }
    }
    work.spend(PAIR_NS * pairs);
    return labels;
  });
}

/** Adds a label unless another is as good, and drops those that it beats. Durations count only if `balanced`. */
function keep(labels: Label[], label: Label, balanced: boolean): boolean {
  const beats = (one: Label, other: Label): boolean =>
    one.cost <= other.cost && (!balanced || one.longest <= other.longest);
  if (labels.some((other) => beats(other, label))) return false;
  labels.splice(0, labels.length, ...labels.filter((other) => !beats(label, other)), label);
  return true;
}
