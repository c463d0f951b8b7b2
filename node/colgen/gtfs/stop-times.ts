import { MAX_TRIPS } from "../../../shared/colgen/families/crew/timetable.ts";
import { parseDecimal } from "../../../shared/formats/decimal.ts";
import { invalid, quote } from "../../../shared/formats/reading.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import type { Feed, FeedRow } from "./feed.ts";

/** Times are in seconds, and NaN at a stop with none. */
interface StopTime {
  stop: string;
  sequence: number;
  arrival: number;
  departure: number;
  /** Served on request, in a window or a zone (GTFS-Flex). */
  onDemand: boolean;
}

const ON_DEMAND = [
  "start_pickup_drop_off_window",
  "end_pickup_drop_off_window",
  "location_id",
  "location_group_id",
];

export function requireFewEnough(trips: number): void {
  if (trips <= MAX_TRIPS) return;
  const detail = `The day has ${trips} trips or more, and the limit is ${MAX_TRIPS}. Choose fewer routes.`;
  throw new EdgewiseError("limit", "limit-exceeded", detail);
}

function secondsIn(row: FeedRow, column: string): number {
  const match = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$/.exec(row.get(column));
  if (!match) throw row.expected(column, "a time as HH:MM:SS");
  return 3600 * Number(match[1]) + 60 * Number(match[2]) + Number(match[3] ?? 0);
}

/** The calls of each trip that runs, in order. `known` says of every trip whether it does. */
export function readStopTimes(feed: Feed, known: Map<string, boolean>): Map<string, StopTime[]> {
  const running = [...known.keys()].filter((id) => known.get(id));
  requireFewEnough(running.length);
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
        onDemand: times.length === 0 && ON_DEMAND.some((column) => row.get(column) !== ""),
      });
    },
  );
  for (const own of calls.values()) own.sort((a, b) => a.sequence - b.sequence);
  return calls;
}

/** The departures of each trip that stands for many. */
export function readFrequencies(feed: Feed, known: Map<string, boolean>): Map<string, number[]> {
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
      if (departures.includes(time))
        throw row.expected("start_time", "a period that overlaps no other of its trip");
      departures.push(time);
      requireFewEnough(++count);
    }
  });
  return repeats;
}

/** The first stop, the relief point and the last stop. */
export function keyCalls(id: string, ordered: StopTime[]): StopTime[] {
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
