/** One route's times and loads by the caller's own numbers. The checker and the answer rest on it, not the search. */
import { Sum } from "../../support/sum.ts";
import type { Routing, Stop, Vehicle, Window } from "./routing.ts";

/** Sums of decimals may miss a limit that they meet on paper by this share of it. */
const TIME_TOLERANCE = 1e-12;
export const AMOUNT_TOLERANCE = 1e-9;
const ANY_TIME: Window[] = [[-Infinity, Infinity]];

/** The rules that a route can break, in the order in which they are tested. */
export const RULES = [
  "skills",
  "capacity",
  "max-stops",
  "unreachable",
  "time-window",
  "shift",
  "max-duration",
] as const;
export type Rule = (typeof RULES)[number];

/** The vehicle's call at a stop. Distance and load are running totals. */
export interface Call {
  stop: Stop;
  leg: number;
  distance: number;
  arrival: number;
  wait: number;
  departure: number;
  load: number[];
}

export interface Timetable {
  calls: Call[];
  distance: number;
  cost: number;
  load: number[];
  /** The earliest departure that makes the route as short as it can be, and its end. */
  start: number;
  end: number;
}

export function timetableOf(
  routing: Routing,
  vehicle: Vehicle,
  indices: readonly number[],
): Timetable | Rule {
  const stops = indices.map((index) => routing.stops[index]);
  if (stops.some(({ skills }) => skills.some((skill) => !vehicle.skills.includes(skill)))) return "skills";
  let load = vehicle.capacity.map(() => 0);
  const loads = stops.map(({ demand }) => (load = load.map((amount, measure) => amount + demand[measure])));
  if (load.some((amount, measure) => amount > vehicle.capacity[measure] * (1 + AMOUNT_TOLERANCE)))
    return "capacity";
  if (stops.length > vehicle.maxStops) return "max-stops";

  const places = [vehicle.start, ...stops.map(({ place }) => place)];
  places.push(vehicle.end ?? places[stops.length]);
  const along = (of: (from: number, to: number) => number): number[] =>
    places.slice(1).map((to, leg) => (places[leg] === to ? 0 : of(places[leg], to)));
  const legs = along(routing.distance);
  const { durations } = routing;
  const times = durations
    ? along((from, to) => durations.cost(from, to))
    : legs.map((leg) => leg * routing.pace);
  if (legs.includes(Infinity) || times.includes(Infinity)) return "unreachable";

  const start = bestDeparture(vehicle, stops, times);
  if (typeof start === "string") return start;
  const distance = new Sum();
  let time = start;
  const calls = stops.map((stop, at): Call => {
    const arrival = time + times[at];
    // The departure was derived from these windows, so the last one is met even if rounding says otherwise.
    const [open] =
      stop.windows.find(([, close]) => isBy(arrival, close, 2)) ?? stop.windows.at(-1) ?? ANY_TIME[0];
    const wait = isBy(open, arrival) ? 0 : open - arrival;
    time = Math.max(arrival, open) + stop.service;
    distance.add(legs[at]);
    return { stop, leg: legs[at], distance: distance.total, arrival, wait, departure: time, load: loads[at] };
  });
  distance.add(legs[stops.length]);
  const end = time + times[stops.length];
  if (!isBy(end, start + vehicle.maxDuration * (1 + AMOUNT_TOLERANCE), 2)) return "max-duration";
  const cost = vehicle.fixedCost + vehicle.costPerDistance * distance.total;
  return { calls, distance: distance.total, cost, load, start, end };
}

/** One choice of windows so far: the latest departure that meets them, and the earliest that it gets through. */
interface Choice {
  lastDeparture: number;
  earliest: number;
}

/** Follows every choice of windows that no other beats at both ends, and takes the one with the least waiting. */
function bestDeparture({ shift }: Vehicle, stops: Stop[], times: number[]): number | Rule {
  let choices: Choice[] = [{ lastDeparture: Infinity, earliest: shift[0] }];
  let busy = 0;
  for (const [at, travel] of times.entries()) {
    const { windows, service } = stops[at] ?? { windows: [shift], service: 0 };
    busy += travel;
    const extended = (windows.length > 0 ? windows : ANY_TIME).flatMap(([open, close]) =>
      choices
        .filter(({ earliest }) => isBy(earliest + travel, close))
        .map(({ lastDeparture, earliest }) => ({
          lastDeparture: Math.min(lastDeparture, close - busy),
          earliest: Math.max(earliest + travel, open) + service,
        })),
    );
    if (extended.length === 0) return at < stops.length ? "time-window" : "shift";
    choices = [];
    for (const choice of extended)
      if (choice.lastDeparture > (choices.at(-1)?.lastDeparture ?? -Infinity)) choices.push(choice);
    busy += service;
  }
  const waiting = ({ earliest, lastDeparture }: Choice): number =>
    Math.max(0, earliest - busy - lastDeparture);
  const best = choices.reduce((best, choice) => (waiting(choice) < waiting(best) ? choice : best));
  const departure = Math.min(best.lastDeparture, best.earliest - busy);
  return isBy(departure + busy, shift[0] + busy) ? shift[0] : departure;
}

export function isBy(time: number, limit: number, tolerances = 1): boolean {
  return time <= limit + tolerances * TIME_TOLERANCE * Math.abs(limit);
}
