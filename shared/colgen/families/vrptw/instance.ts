import type { Rounding } from "../../../graph/instance-data.ts";
import type { RoutingInput } from "../../../problems/vrp/read/request.ts";
import { readInstance } from "../../../solve/request.ts";

/** The depot, or a customer. Service must start between `ready` and `due`. */
export interface Site {
  id: number;
  x: number;
  y: number;
  demand: number;
  ready: number;
  due: number;
  service: number;
}

/** The part of vehicle routing that the pricer handles: one depot, one kind of vehicle and one window a customer. */
export interface RoutingInstance {
  vehicles: number;
  capacity: number;
  /** The depot comes first. */
  sites: Site[];
  /** By default distances are cut to tenths, as in the exact routing literature. */
  rounding?: Rounding;
}

/** The instance as the routing solver and its checker take it. Their stop `r` is customer `r + 1`. */
export function routingInput({
  vehicles,
  capacity,
  sites,
  rounding = "tenths",
}: RoutingInstance): RoutingInput {
  const [depot, ...customers] = sites;
  const points = [
    { id: depot.id, x: depot.x, y: depot.y },
    ...customers.map(({ ready, due, ...site }) => ({ ...site, windows: [[ready, due]] })),
  ];
  const fleet = [{ count: vehicles, capacity, start: depot.id, shift: [depot.ready, depot.due] }];
  return readInstance("vrp", { points, vehicles: fleet, rounding }) as unknown as RoutingInput;
}

/** The distance and travel time between two sites, by their positions in `sites`. */
export function distancesOf(instance: RoutingInstance): (from: number, to: number) => number {
  const { stops, vehicles, distance } = routingInput(instance).routing;
  const places = [vehicles[0].start, ...stops.map(({ place }) => place)];
  return (from, to) => distance(places[from], places[to]);
}

/** Shrinks each window about its centre to at most `width`, keeping the customer within reach. */
export function narrowWindows(instance: RoutingInstance, width: number): RoutingInstance {
  const [[depot], distance] = [instance.sites, distancesOf(instance)];
  const sites = instance.sites.map((site, at) => {
    if (site === depot || site.due - site.ready <= width) return site;
    const earliest = Math.ceil(depot.ready + distance(0, at));
    const latest = Math.floor(depot.due - site.service - distance(at, 0));
    const centred = Math.floor((site.ready + site.due - width) / 2);
    const reachable = Math.min(Math.max(centred, earliest - width), latest);
    const ready = Math.min(Math.max(reachable, site.ready), site.due - width);
    return { ...site, ready, due: ready + width };
  });
  return { ...instance, sites };
}

/**
 * A lower bound from the assignment relaxation, by row and column reduction: each customer is entered once and
 * left once. Windows rule some arcs out, and the fewest routes that carry the demand all leave the depot and return.
 */
export function leastDistance(instance: RoutingInstance): number {
  const [{ sites, capacity }, distance] = [instance, distancesOf(instance)];
  const arc = (from: number, to: number): number => {
    const length = distance(from, to);
    const leaves = sites[from].ready + (from === 0 ? 0 : sites[from].service);
    return from !== to && leaves + length <= sites[to].due + 1e-6 ? length : Infinity;
  };
  const least = (cost: (site: number) => number): number =>
    sites.reduce((best, _, at) => Math.min(best, cost(at)), Infinity);
  const into = sites.map((_, to) => least((from) => arc(from, to)));
  const outOf = sites.map((_, from) => least((to) => arc(from, to) - into[to]));
  const routes = Math.ceil(sites.reduce((sum, { demand }) => sum + demand, 0) / capacity - 1e-9) || 1;
  return sites.reduce((sum, _, at) => sum + (at === 0 ? routes : 1) * (into[at] + outOf[at]), 0);
}
