import { parseDecimal } from "../../../formats/decimal.ts";
import { degreesFault, invalid, quote } from "../../../formats/reading.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import { EdgewiseError } from "../../../support/errors.ts";
import { tripsOfDay } from "./gtfs-day.ts";
import { Feed, type FeedRow } from "./gtfs-feed.ts";
import { MAX_TRIPS, type Timetable, type Trip } from "./timetable.ts";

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

interface Place {
  name: string;
  latitude: number;
  longitude: number;
}

/** Times are in seconds, and NaN at a stop with none. */
interface StopTime {
  stop: string;
  sequence: number;
  arrival: number;
  departure: number;
}

/** One service day of a GTFS feed. A trip's relief point is its timed stop nearest to half-time. */
export function readGtfs(path: string, { date, depot, speed, routes }: GtfsOptions): Timetable {
  const feed = new Feed(path);
  const known = tripsOfDay(feed, date, routes);
  const running = new Set([...known.keys()].filter((id) => known.get(id)));
  requireFewEnough(running.size);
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
  const trips = [...readStopTimes(feed, running, known)].flatMap(([id, calls]) => {
    const [first, middle, last] = keyCalls(id, calls);
    return (repeats.get(id) ?? [first.departure]).map((departure): Trip => {
      const minute = (seconds: number): number => (seconds + departure - first.departure) / 60;
      return {
        id: repeats.has(id) ? `${id}@${new Date(departure * 1000).toISOString().slice(11, 19)}` : id,
        // Rounding outward never promises a connection that the real times would miss.
        start: { place: placeOf(first.stop), time: Math.floor(minute(first.departure)) },
        relief: { place: placeOf(middle.stop), time: Math.ceil(minute(middle.arrival)) },
        end: { place: placeOf(last.stop), time: Math.ceil(minute(last.arrival)) },
      };
    });
  });
  requireFewEnough(trips.length);

  const metres = PointCosts.of({
    kind: "points",
    metric: "sphere",
    x: Float64Array.from(places, (place) => place.latitude),
    y: Float64Array.from(places, (place) => place.longitude),
    z: null,
  });
  const driving = places.map((_, from) =>
    places.map((_, to) => Math.round((0.06 * metres.cost(from, to)) / speed)),
  );
  return { places: places.map((place) => place.name), driving, trips };
}

function requireFewEnough(trips: number): void {
  if (trips <= MAX_TRIPS) return;
  const detail = `The day has ${trips} trips or more, and the limit is ${MAX_TRIPS}. Choose fewer routes.`;
  throw new EdgewiseError("limit", "limit-exceeded", detail);
}

function depotAt(text: string): Omit<Place, "name"> {
  const numbers = text.split(",").map((part) => parseDecimal(part.trim()));
  const [latitude, longitude] = numbers;
  const readable = numbers.length === 2 && !numbers.some(Number.isNaN);
  const fault = readable
    ? degreesFault(latitude, longitude)
    : `it is neither a stop_id nor "latitude,longitude".`;
  if (fault) throw invalid("invalid-depot", `The depot ${quote(text)} cannot be placed: ${fault}`);
  return { latitude, longitude };
}

function readStops(feed: Feed): Map<string, Place> {
  const stops = new Map<string, Place>();
  feed.each("stops", ["stop_id", "stop_lat", "stop_lon"], (row) => {
    // Nodes inside a station need no position.
    if (row.get("stop_lat") === "" && row.get("stop_lon") === "") return;
    const [latitude, longitude] = [parseDecimal(row.get("stop_lat")), parseDecimal(row.get("stop_lon"))];
    if (!(Math.abs(latitude) <= 90)) throw row.expected("stop_lat", "degrees from -90 to 90");
    if (!(Math.abs(longitude) <= 180)) throw row.expected("stop_lon", "degrees from -180 to 180");
    const id = row.get("stop_id");
    stops.set(id, { name: `${row.get("stop_name")} [${id}]`.trim(), latitude, longitude });
  });
  return stops;
}

function secondsIn(row: FeedRow, column: string): number {
  const match = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$/.exec(row.get(column));
  if (!match) throw row.expected(column, "a time as HH:MM:SS");
  return 3600 * Number(match[1]) + 60 * Number(match[2]) + Number(match[3] ?? 0);
}

function readStopTimes(
  feed: Feed,
  running: Set<string>,
  known: Map<string, boolean>,
): Map<string, StopTime[]> {
  const calls = new Map(Array.from(running, (id): [string, StopTime[]] => [id, []]));
  feed.each(
    "stop_times",
    ["trip_id", "arrival_time", "departure_time", "stop_id", "stop_sequence"],
    (row) => {
      // A mistyped id would otherwise cut its trip short in silence.
      if (!known.has(row.get("trip_id"))) throw row.expected("trip_id", "a trip of trips.txt");
      const own = calls.get(row.get("trip_id"));
      if (!own) return;
      const sequence = parseDecimal(row.get("stop_sequence"));
      if (!Number.isInteger(sequence)) throw row.expected("stop_sequence", "a whole number");
      const times = ["arrival_time", "departure_time"].flatMap((column) =>
        row.get(column) ? secondsIn(row, column) : [],
      );
      own.push({
        stop: row.get("stop_id"),
        sequence,
        arrival: times[0] ?? Number.NaN,
        departure: times.at(-1) ?? Number.NaN,
      });
    },
  );
  return calls;
}

/** The departures of each trip that stands for many. */
function readFrequencies(feed: Feed, known: Map<string, boolean>): Map<string, number[]> {
  const repeats = new Map<string, number[]>();
  if (!feed.has("frequencies")) return repeats;
  let count = 0;
  feed.each("frequencies", ["trip_id", "start_time", "end_time", "headway_secs"], (row) => {
    if (!known.has(row.get("trip_id"))) throw row.expected("trip_id", "a trip of trips.txt");
    if (!known.get(row.get("trip_id"))) return;
    const headway = parseDecimal(row.get("headway_secs"));
    if (!(headway >= 1)) throw row.expected("headway_secs", "a number of seconds");
    const [start, end] = [secondsIn(row, "start_time"), secondsIn(row, "end_time")];
    if (end <= start) throw row.expected("end_time", "a time after start_time");
    const departures = repeats.get(row.get("trip_id")) ?? [];
    repeats.set(row.get("trip_id"), departures);
    for (let time = start; time < end; time += headway) {
      departures.push(time);
      requireFewEnough(++count);
    }
  });
  return repeats;
}

/** The first stop, the relief point and the last stop. */
function keyCalls(id: string, calls: StopTime[]): StopTime[] {
  const ordered = calls.toSorted((a, b) => a.sequence - b.sequence);
  const timed = ordered.filter((call) => !Number.isNaN(call.arrival));
  const [first, last] = [timed[0], timed[timed.length - 1]];
  if (timed.length < 2 || first !== ordered[0] || last !== ordered.at(-1)) {
    throw invalid(
      "invalid-trip",
      `Trip ${quote(id)} needs a first and a last stop with times in stop_times.txt.`,
    );
  }
  if (timed.some((call, at) => at > 0 && call.arrival < Math.max(timed[at - 1].arrival, first.departure))) {
    throw invalid(
      "invalid-trip",
      `Trip ${quote(id)} goes back in time. After midnight, count on from 24:00:00.`,
    );
  }
  const offCentre = (call: StopTime): number => Math.abs(2 * call.arrival - first.departure - last.arrival);
  const middle = timed.slice(1).reduce((best, call) => (offCentre(call) < offCentre(best) ? call : best));
  return [first, middle, last];
}
