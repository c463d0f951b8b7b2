import type { Work } from "../../../support/work.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Trip } from "../model/trips.ts";
import type { Parameters } from "../parameters.ts";
import { charge } from "../search/charges.ts";
import { isFeasible } from "../search/plan.ts";
import type { Route, Visit } from "../search/route.ts";
import type { Search } from "../search/search.ts";

/** So many positions are tried whatever is left of the budget. */
const FREE_POSITIONS = 50_000;

/**
 * Makes a feasible plan from drafts that may break any rule, such as an earlier plan after the stops have
 * changed. The stops under way come first. Each draft keeps what fits, and the rest go wherever they cost least.
 */
export function repair(search: Search, drafts: Trip[], parameters: Parameters, work: Work): void {
  const { plan, best, instance } = search;
  const underWay = new Map<VehicleKind, Route>();
  search.clear();
  for (const kind of instance.kinds.filter(({ firstStops }) => firstStops.length > 0)) {
    const route = plan.open(kind);
    plan.rewrite(route, kind, search.visitsOf(kind.firstStops), kind.firstStops.length);
    underWay.set(kind, route);
  }
  best.commit();
  for (const draft of drafts.toSorted((one, other) => other.stops.length - one.stops.length)) {
    const stops = search.visitsOf(draft.stops).filter(({ pinned }) => !pinned);
    const route = underWay.get(draft.kind);
    const kind = route || plan.spare[draft.kind.index] > 0 ? draft.kind : spareKind(search, draft.kind);
    underWay.delete(draft.kind);
    if (kind && stops.length > 0) extend(search, kind, route, stops);
  }
  insertAbsent(search, parameters, work.share(parameters.thoroughShare));
}

/** Appends all the stops if they fit, and else each one that does. Without a route, it opens one. */
function extend({ plan, best }: Search, kind: VehicleKind, begun: Route | undefined, stops: Visit[]): void {
  let route = begun ?? plan.open(kind);
  const whole = [...route.stops(), ...stops];
  plan.rewrite(route, kind, whole, whole.length);
  if (isFeasible(route)) {
    best.commit();
    return;
  }
  plan.undo();
  for (const stop of stops) {
    if (route.length === 0) route = plan.open(kind);
    plan.insert(stop, route.end.previous);
    if (isFeasible(route)) best.commit();
    else plan.undo();
  }
}

/** The roomiest spare kind, from the same depot as `like` if there is one. */
function spareKind({ plan, instance }: Search, like: VehicleKind): VehicleKind | null {
  const { kinds, capacity, measures } = instance;
  const atHome = (kind: VehicleKind) => +(kind.start === like.start);
  const room = (kind: VehicleKind) => capacity[kind.index * measures];
  let found: VehicleKind | null = null;
  for (const kind of kinds) {
    if (plan.spare[kind.index] === 0) continue;
    if (!found || (atHome(kind) - atHome(found) || room(kind) - room(found)) > 0) found = kind;
  }
  return found;
}

/** Puts each absent stop where it costs least, if that is less than leaving it out. Required ones go first. */
export function insertAbsent(search: Search, parameters: Parameters, work: Work): void {
  const { plan, best, insertion, imbalance, instance, random } = search;
  const { absenceCost } = instance;
  const absent = Array.from(random.shuffle(plan.absent.items.slice(0, plan.absent.size)));
  const cheap = absent.length * instance.size <= FREE_POSITIONS;
  insertion.configure(parameters, 0);
  imbalance.rebase(parameters.firstSoftness);
  for (const stop of search.visitsOf(absent.sort((one, other) => absenceCost[other] - absenceCost[one]))) {
    insertion.cost = absenceCost[stop.id];
    const thorough = cheap || (absenceCost[stop.id] === instance.required && !work.exhausted);
    if (insertion.nearby(stop) || (thorough && insertion.anywhere(stop))) {
      if (isFeasible(stop.route)) best.commit();
      else plan.undo();
      imbalance.rebase(parameters.firstSoftness);
    }
    charge(search, work);
  }
}
