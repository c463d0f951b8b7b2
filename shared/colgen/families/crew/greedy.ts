import { type CrewNetwork, EVENTS, TASKS } from "./network.ts";
import type { Stretch } from "./problem.ts";
import { RULES } from "./timetable.ts";

/**
 * A first plan, in which every piece of work starts and ends at the depot. Each trip, in order of departure, goes
 * to the driver who waits least for it. Null if that leaves a piece too short or too long.
 */
export function greedyDuties({ trips, time, signOn, signOff, nextTrips }: CrewNetwork): Stretch[][] | null {
  const minutesOf = ({ from, to }: Stretch): number => time[to] - time[from];
  const isShort = (piece: Stretch): boolean => minutesOf(piece) < RULES.minPiece;
  const isWithinLimits = (duty: Stretch[]): boolean =>
    duty.every((piece) => minutesOf(piece) <= RULES.maxPiece) &&
    duty.reduce((work, piece) => work + minutesOf(piece), 0) <= RULES.maxWork &&
    signOff[duty[duty.length - 1].to] - signOn[duty[0].from] <= RULES.maxDuty;

  const duties: Stretch[][] = [];
  for (const trip of trips.keys()) {
    const own = { from: trip * EVENTS, to: trip * EVENTS + TASKS, trips: [trip] };
    let best = { at: duties.length, duty: [own], wait: Infinity };
    duties.forEach((duty, at) => {
      const last = duty[duty.length - 1];
      const rest = time[own.from] - time[last.to];
      if (rest > RULES.maxPiece) return;
      const longer: Stretch[][] = [];
      if (
        duty.length === 1 &&
        rest >= RULES.minBreak &&
        rest <= RULES.maxBreak &&
        !isShort(last) &&
        !isShort(own)
      )
        longer.push([last, own]);
      if (nextTrips[last.trips[last.trips.length - 1]].includes(trip))
        longer.push([...duty.slice(0, -1), { ...last, to: own.to, trips: [...last.trips, trip] }]);
      // A piece that is still too short needs the trip most.
      const wait = isShort(last) ? -Infinity : rest;
      const allowed = wait < best.wait && longer.find(isWithinLimits);
      if (allowed) best = { at, duty: allowed, wait };
    });
    duties[best.at] = best.duty;
  }
  return duties.every((duty) => isWithinLimits(duty) && !duty.some(isShort)) ? duties : null;
}
