import { DEPOT, RULES, type Timetable, type Trip, walking } from "./timetable.ts";

/**
 * Each trip has five events: pull-out from the depot, start, relief, end, and pull-in to the depot.
 * Between them lie its four task rows: bring a bus, drive to the relief, drive on, take the bus away.
 * Event `EVENTS * trip + stage` has the trip's first `stage` tasks behind it.
 */
export const EVENTS = 5;
export const TASKS = 4;

/** The time-space network of a timetable. */
export interface CrewNetwork {
  /** In order of departure. */
  trips: Trip[];
  time: Int32Array;
  place: Int32Array;
  /** When a duty that begins at each event signs on, and when one that ends there has signed off. */
  signOn: Int32Array;
  signOff: Int32Array;
  /** The trips that a bus can serve next, within one piece of work. */
  nextTrips: Int32Array[];
  /** The events where a second piece can begin, after a first piece that ends at each event. */
  afterBreak: Int32Array[];
  /** The times at which buses are counted. */
  countTimes: number[];
  /** How many of those lie before each event. */
  countsBefore: Int32Array;
}

export function buildNetwork(timetable: Timetable): CrewNetwork {
  const { driving } = timetable;
  const trips = timetable.trips.toSorted((a, b) => a.start.time - b.start.time || a.end.time - b.end.time);
  const events = trips.flatMap(({ start, relief, end }) => [
    { place: DEPOT, time: start.time - driving[DEPOT][start.place] },
    start,
    relief,
    end,
    { place: DEPOT, time: end.time + driving[end.place][DEPOT] },
  ]);
  const time = Int32Array.from(events, (event) => event.time);
  const place = Int32Array.from(events, (event) => event.place);

  const nextTrips = trips.map(({ end }, trip) =>
    Int32Array.from(trips.keys()).filter((next) => {
      const { start } = trips[next];
      const gap = start.time - end.time;
      return next > trip && gap >= driving[end.place][start.place] && gap <= RULES.maxPiece;
    }),
  );
  const beginnings = Int32Array.from(events.keys()).filter((event) => event % EVENTS < TASKS);
  const afterBreak = events.map((from) =>
    beginnings.filter((to) => {
      const rest = time[to] - from.time - walking(timetable, from.place, place[to]);
      return rest >= RULES.minBreak && rest <= RULES.maxBreak;
    }),
  );

  const countTimes = peakTimes(time);
  return {
    trips,
    time,
    place,
    signOn: time.map((at, event) => at - walking(timetable, DEPOT, place[event]) - RULES.signing),
    signOff: time.map((at, event) => at + walking(timetable, place[event], DEPOT) + RULES.signing),
    nextTrips,
    afterBreak,
    countTimes,
    countsBefore: time.map((at) => countTimes.filter((count) => count < at).length),
  };
}

/** The number of buses out can peak only at a pull-out that a pull-in follows before the next pull-out. */
function peakTimes(time: Int32Array): number[] {
  const pullOuts = [...new Set(time.filter((_, event) => event % EVENTS === 0))].sort((a, b) => a - b);
  const pullIns = time.filter((_, event) => event % EVENTS === TASKS);
  return pullOuts.filter((out, at) =>
    pullIns.some((back) => back > out && back <= (pullOuts[at + 1] ?? back)),
  );
}
