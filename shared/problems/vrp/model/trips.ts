/** From the caller's routes to the search's, and back. */
import type { VehicleRoute } from "../routing.ts";
import { inverse, type VehicleKind } from "./fleet.ts";
import type { Instance } from "./instance.ts";

/** A route in the search's terms: a kind of vehicle, and the sites of its stops. */
export interface Trip {
  kind: VehicleKind;
  stops: number[];
}

/** A route whose vehicle is gone gets the first kind, as a draft. */
export function tripsOf({ kinds, stopAt }: Instance, routes: VehicleRoute[]): Trip[] {
  if (kinds.length === 0) return [];
  const siteOf = inverse(stopAt);
  const kindOf = new Map(kinds.flatMap((kind) => kind.vehicles.map((vehicle) => [vehicle, kind])));
  return routes.map(({ vehicle, stops }) => ({
    kind: kindOf.get(vehicle) ?? kinds[0],
    stops: stops.map((stop) => siteOf[stop]),
  }));
}

/** Of vehicles that are alike, a trip goes to the one that had most of its stops in the `earlier` plan. */
export function routesOf(
  { routing, stopAt }: Instance,
  trips: Trip[],
  earlier: VehicleRoute[],
): VehicleRoute[] {
  const spare = routing.vehicles.map(({ count }) => count);
  const had = new Map(earlier.flatMap(({ vehicle, stops }) => stops.map((stop) => [stop, vehicle])));
  const routes = trips.map(({ stops }) => ({ vehicle: -1, stops: stops.map((site) => stopAt[site]) }));
  const claims = routes.flatMap(({ stops }, route) => {
    const shared = new Map<number | undefined, number>();
    for (const stop of stops) shared.set(had.get(stop), (shared.get(had.get(stop)) ?? 0) + 1);
    return Array.from(shared, ([vehicle = -1, count]) => ({ route, vehicle, count }));
  });
  const give = (route: number, vehicle: number): void => {
    routes[route].vehicle = vehicle;
    spare[vehicle]--;
  };
  for (const { route, vehicle } of claims.sort((one, other) => other.count - one.count))
    if (routes[route].vehicle < 0 && spare[vehicle] > 0 && trips[route].kind.vehicles.includes(vehicle))
      give(route, vehicle);
  trips.forEach(({ kind }, route) => {
    if (routes[route].vehicle < 0) give(route, kind.vehicles.find((vehicle) => spare[vehicle] > 0) as number);
  });
  return routes.sort((one, other) => one.vehicle - other.vehicle || one.stops[0] - other.stops[0]);
}
