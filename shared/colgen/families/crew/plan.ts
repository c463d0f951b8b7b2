import type { Use } from "../../plan.ts";
import { type CrewNetwork, EVENTS, TASKS } from "./network.ts";
import type { Duty, Stretch } from "./problem.ts";
import type { Timetable } from "./timetable.ts";

/** A place by name, and minutes after midnight. */
export interface Stop {
  place: string;
  time: number;
}

/** Half of a trip or, with no trip, an empty run and any wait after it. */
export interface Leg {
  trip: string | null;
  from: Stop;
  to: Stop;
}

export interface PlannedPiece {
  /** Counted from 1. */
  bus: number;
  legs: Leg[];
}

export interface CrewPlan {
  buses: number;
  duties: { signOn: number; signOff: number; pieces: PlannedPiece[] }[];
}

export function crewPlan({ places }: Timetable, network: CrewNetwork, uses: Use<Duty>[]): CrewPlan {
  const { trips, time, place, signOn, signOff } = network;
  const duties = uses.map(({ column }) => column.pieces).filter((pieces) => pieces.length > 0);
  const busOf = assignBuses(duties.flat(), time);
  const stopAt = (event: number): Stop => ({ place: places[place[event]], time: time[event] });
  const legsOf = ({ from, to, trips: served }: Stretch): Leg[] => {
    // Between two trips the bus skips the pull-in of one and the pull-out of the other.
    const events = served
      .flatMap((trip) => Array.from({ length: EVENTS }, (_, stage) => trip * EVENTS + stage))
      .filter(
        (event) =>
          event === from || event === to || (event > from && event < to && (event % EVENTS) % TASKS > 0),
      );
    return events.slice(1).map((event, previous) => {
      const inService = event % EVENTS === 2 || event % EVENTS === 3;
      const trip = inService ? trips[Math.floor(event / EVENTS)].id : null;
      return { trip, from: stopAt(events[previous]), to: stopAt(event) };
    });
  };
  return {
    buses: new Set(busOf.values()).size,
    duties: duties
      .map((pieces) => ({
        signOn: signOn[pieces[0].from],
        signOff: signOff[pieces[pieces.length - 1].to],
        pieces: pieces.map((piece) => ({ bus: busOf.get(piece) ?? 0, legs: legsOf(piece) })),
      }))
      .sort((a, b) => a.signOn - b.signOn),
  };
}

/** A piece takes over the bus left at its first event, or else the first bus that is back in the depot. */
function assignBuses(pieces: Stretch[], time: Int32Array): Map<Stretch, number> {
  const busOf = new Map<Stretch, number>();
  const lastEvent: number[] = [];
  for (const piece of pieces.toSorted((a, b) => time[a.from] - time[b.from])) {
    const isFree = (event: number): boolean =>
      piece.from % EVENTS > 0
        ? event === piece.from
        : event % EVENTS === TASKS && time[event] <= time[piece.from];
    const free = lastEvent.findIndex(isFree);
    const bus = free < 0 ? lastEvent.length : free;
    lastEvent[bus] = piece.to;
    busOf.set(piece, bus + 1);
  }
  return busOf;
}
