import { Sum } from "../../support/sum.ts";
import type { Verdict } from "../problem.ts";
import type { RoutingInput } from "./read/request.ts";
import type { RoutingPlan } from "./routing.ts";
import { timetableOf } from "./timetable.ts";

/** Judges a plan by the caller's own numbers. Its shortfall is the number of required stops left out. */
export function checkPlan({ routing }: RoutingInput, { routes }: RoutingPlan): Verdict {
  const { stops, vehicles, balance } = routing;
  const served = new Uint8Array(stops.length);
  const used = vehicles.map(() => 0);
  const objective = new Sum();
  let longest = 0;
  for (const [at, route] of routes.entries()) {
    const fault = (what: string) => ({ fault: `route ${at + 1} ${what}` });
    const vehicle = vehicles[route.vehicle];
    if (!vehicle || ++used[route.vehicle] > vehicle.count) return fault("has no vehicle left for it");
    if (route.stops.length === 0) return fault("has no stops");
    if (route.stops.some((stop) => served[stop]++ !== 0))
      return fault("repeats a stop, or has an unknown one");
    if (vehicle.firstStops.some((stop, rank) => route.stops[rank] !== stop))
      return fault("does not begin with its vehicle's first stops");
    const timetable = timetableOf(routing, vehicle, route.stops);
    if (typeof timetable === "string") return fault(`breaks the rule "${timetable}"`);
    objective.add(timetable.cost);
    longest = Math.max(longest, timetable.end - timetable.start);
  }
  if (vehicles.some(({ firstStops }, vehicle) => firstStops.length > 0 && used[vehicle] === 0))
    return { fault: "a vehicle that has first stops has no route" };
  objective.add(balance * longest);
  const absent = stops.filter((_, stop) => served[stop] === 0);
  for (const { prize } of absent) objective.add(prize ?? 0);
  return { objective: objective.total, shortfall: absent.filter(({ prize }) => prize === null).length };
}
