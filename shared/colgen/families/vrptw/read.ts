import type { ReadInstance } from "../../../formats/read-instance.ts";
import type { PointData, Rounding } from "../../../graph/instance-data.ts";
import type { RoutingInput } from "../../../problems/vrp/read/request.ts";
import type { Window } from "../../../problems/vrp/routing.ts";
import { readInstance } from "../../../solve/request.ts";
import { EdgewiseError } from "../../../support/errors.ts";
import type { RoutingInstance, Site } from "./instance.ts";

/** The pricer keeps tables with a cell for each pair of customers. */
const MAX_CUSTOMERS = 2000;

/** Reads a Solomon or Homberger file with the routing solver's reader. */
export function readRouting(file: string | Uint8Array, rounding?: Rounding): RoutingInstance {
  const options: object = { format: "solomon", rounding };
  const { routing, items, ids, data } = readInstance("vrp", file, options) as RoutingInput & ReadInstance;
  if (routing.stops.length > MAX_CUSTOMERS) {
    throw new EdgewiseError(
      "limit",
      "limit-exceeded",
      `The limit is ${MAX_CUSTOMERS} customers. "edgewise solve vrp" takes more.`,
    );
  }
  const { x, y } = data as PointData;
  const siteAt = (place: number, [ready, due]: Window, demand = 0, service = 0): Site => {
    const item = items[place];
    return { id: Number(ids.at(item)), x: x[item], y: y[item], demand, ready, due, service };
  };
  const [{ count, capacity, start, shift }] = routing.vehicles;
  const customers = routing.stops.map(({ place, windows, demand, service }) =>
    siteAt(place, windows[0], demand[0], service),
  );
  return { vehicles: count, capacity: capacity[0], sites: [siteAt(start, shift), ...customers], rounding };
}
