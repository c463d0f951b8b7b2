import type { Timetable, Trip } from "../../../shared/colgen/families/crew/timetable.ts";
import { invalid, quote } from "../../../shared/formats/reading.ts";
import { tripsOfDay } from "./day.ts";
import { Feed } from "./feed.ts";
import { checkPositions, depotAt, kilometresBetween, readStops } from "./places.ts";
import { keyCalls, readFrequencies, readStopTimes, requireFewEnough } from "./stop-times.ts";

export interface GtfsOptions {
  /** The service day, as 2025-03-31 or 20250331. */
  date: string;
  /** A stop_id, or "latitude,longitude". */
  depot: string;
  /** Of an empty bus, in km/h along the straight line. */
  speed: number;
  /** Each a route_id or a route_short_name. */
  routes?: string[];
}

export interface ServiceDay extends Timetable {
  /** The trips that are left out because they start or end on request, and so have no times to schedule. */
  onDemand: string[];
}

/** One service day of a GTFS feed. A trip's relief point is its timed stop nearest to half-time. */
export function readGtfs(path: string, { date, depot, speed, routes }: GtfsOptions): ServiceDay {
  const feed = new Feed(path);
  const known = tripsOfDay(feed, date, routes);
  const callsOfTrip = readStopTimes(feed, known);
  const onDemand = [...callsOfTrip].flatMap(([id, calls]) =>
    calls[0]?.onDemand || calls.at(-1)?.onDemand ? id : [],
  );
  for (const id of onDemand) callsOfTrip.delete(id);
  if (callsOfTrip.size === 0)
    throw invalid("no-service", `Every trip on ${date} runs on demand, and has no times to schedule.`);

  const stops = readStops(feed);
  const places = [{ ...(stops.get(depot) ?? depotAt(depot)), name: "depot" }];
  const placeOfStop = new Map<string, number>();
  const placeOf = (id: string): number => {
    const stop = stops.get(id);
    if (!stop)
      throw invalid("unknown-stop", `stops.txt has no stop ${quote(id)} with a latitude and longitude.`);
    const place = placeOfStop.get(id) ?? places.push(stop) - 1;
    placeOfStop.set(id, place);
    return place;
  };

  const repeats = readFrequencies(feed, known);
  const trips = [...callsOfTrip].flatMap(([id, calls]) => {
    const [first, middle, last] = keyCalls(id, calls);
    return (repeats.get(id) ?? [first.departure]).map((departure): Trip => {
      const minute = (seconds: number): number => (seconds + departure - first.departure) / 60;
      return {
        id: repeats.has(id) ? `${id}@${clock(departure)}` : id,
        // Rounding outward never promises a connection that the real times would miss.
        start: { place: placeOf(first.stop), time: Math.floor(minute(first.departure)) },
        relief: { place: placeOf(middle.stop), time: Math.ceil(minute(middle.arrival)) },
        end: { place: placeOf(last.stop), time: Math.ceil(minute(last.arrival)) },
      };
    });
  });
  requireFewEnough(trips.length);

  const kilometres = kilometresBetween(places);
  checkPositions(places, kilometres, trips);
  const driving = kilometres.map((row) => row.map((length) => Math.round((60 * length) / speed)));
  return { places: places.map((place) => place.name), driving, trips, onDemand };
}

/** As in GTFS, hours run on past 24. */
function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
