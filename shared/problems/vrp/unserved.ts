import type { Routing, VehicleRoute } from "./routing.ts";
import { RULES, timetableOf } from "./timetable.ts";

/** Why a stop is left out. A rule is named only if it stops every vehicle that passed the rules before it. */
export const REASONS = {
  skills: "No vehicle has all of its skills.",
  capacity: "Its demand is more than the capacity of each vehicle that has its skills.",
  "max-stops": "The vehicles that could carry it may make no stops.",
  unreachable: "No vehicle that could carry it has a way there and on to its end.",
  "time-window":
    "No vehicle that could carry it arrives before its last window closes, even by going there first.",
  shift: "No vehicle that could reach it in time can serve it and finish within its shift.",
  "max-duration":
    "A route to it alone lasts longer than maxDuration, for each vehicle that could otherwise serve it.",
  "fleet-full": "Each vehicle that could serve it alone is in use, and the search found no room on them.",
  optional: "It is optional, and the search found no place for it that costs less than its prize.",
};
export type Reason = keyof typeof REASONS;

export function unservedStops(routing: Routing, routes: VehicleRoute[]): { stop: number; reason: Reason }[] {
  const served = new Set(routes.flatMap(({ stops }) => stops));
  const available = routing.vehicles.filter(({ count }) => count > 0);
  const vehicles = [...new Map(available.map((vehicle) => [JSON.stringify(vehicle), vehicle])).values()];
  const reasonFor = (stop: number): Reason => {
    const noRoom = routing.stops[stop].prize === null ? "fleet-full" : "optional";
    let furthest = 0;
    for (const vehicle of vehicles) {
      const alone = timetableOf(routing, vehicle, [stop]);
      if (typeof alone !== "string") return noRoom;
      furthest = Math.max(furthest, RULES.indexOf(alone));
    }
    return vehicles.length > 0 ? RULES[furthest] : noRoom;
  };
  return routing.stops.flatMap((_, stop) => (served.has(stop) ? [] : [{ stop, reason: reasonFor(stop) }]));
}
