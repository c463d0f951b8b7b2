import type { Routing, Stop, Vehicle, VehicleRoute } from "./routing.ts";
import { AMOUNT_TOLERANCE, isBy, RULES, type Rule } from "./timetable.ts";

/** Why a stop is left out. A rule is named only if it stops every vehicle that passed the rules before it. */
export const REASONS = {
  skills: "No vehicle has all of its skills.",
  capacity: "Its demand is more than the capacity of each vehicle that has its skills.",
  "max-stops": "The vehicles that could carry it may make no stops.",
  unreachable: "No vehicle that could carry it has a direct way there, and on to its end.",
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
      const alone = ruleAgainst(routing, vehicle, routing.stops[stop]);
      if (alone === null) return noRoom;
      furthest = Math.max(furthest, RULES.indexOf(alone));
    }
    return vehicles.length > 0 ? RULES[furthest] : noRoom;
  };
  return routing.stops.flatMap((_, stop) => (served.has(stop) ? [] : [{ stop, reason: reasonFor(stop) }]));
}

/** The first rule that a route to this stop alone breaks. A whole timetable would be too slow for every pair. */
function ruleAgainst({ distances, durations, pace }: Routing, vehicle: Vehicle, stop: Stop): Rule | null {
  const { start, end, capacity, shift } = vehicle;
  if (stop.skills.some((skill) => !vehicle.skills.includes(skill))) return "skills";
  if (stop.demand.some((amount, measure) => amount > capacity[measure] * (1 + AMOUNT_TOLERANCE)))
    return "capacity";
  if (vehicle.maxStops < 1) return "max-stops";
  const out = distances.cost(start, stop.place);
  const back = end === null ? 0 : distances.cost(stop.place, end);
  if (out + back === Infinity) return "unreachable";
  const timeOut = durations ? durations.cost(start, stop.place) : out * pace;
  const rest = stop.service + (durations && end !== null ? durations.cost(stop.place, end) : back * pace);
  const window = stop.windows.find(([, close]) => isBy(shift[0] + timeOut, close));
  if (!window && stop.windows.length > 0) return "time-window";
  if (!isBy(Math.max(shift[0] + timeOut, window?.[0] ?? 0) + rest, shift[1])) return "shift";
  return isBy(timeOut + rest, vehicle.maxDuration) ? null : "max-duration";
}
