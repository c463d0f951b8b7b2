import { ensure } from "../ensure.ts";
import type { CrewPlan, Leg, Stop } from "./plan.ts";
import { type Call, DEPOT, RULES, type Timetable, walking } from "./timetable.ts";

interface Span {
  from: Call;
  to: Call;
}

/** Follows every driver and every bus through the day, on the timetable alone. Returns the cost. */
export function checkDuties(timetable: Timetable, plan: CrewPlan): number {
  const placeOf = new Map(timetable.places.map((name, place) => [name, place]));
  const toCall = ({ place, time }: Stop): Call => {
    const index = placeOf.get(place);
    ensure(index !== undefined, `${place} is no place of the timetable`);
    return { place: index, time };
  };
  const halfKey = (trip: string, from: Call, to: Call): string =>
    JSON.stringify([trip, from.place, from.time, to.place, to.time]);
  const undriven = timetable.trips.flatMap(({ id, start, relief, end }) => [
    halfKey(id, start, relief),
    halfKey(id, relief, end),
  ]);
  const drive = (leg: Leg): Span => {
    const [from, to] = [toCall(leg.from), toCall(leg.to)];
    if (leg.trip === null) {
      ensure(to.time - from.time >= timetable.driving[from.place][to.place], "an empty run is too fast");
    } else {
      const half = undriven.indexOf(halfKey(leg.trip, from, to));
      ensure(half >= 0, `trip ${leg.trip} is driven twice or off its times`);
      undriven.splice(half, 1);
    }
    return { from, to };
  };

  const spansOfBus = Array.from({ length: plan.buses }, (): Span[] => []);
  let minutes = 0;
  for (const duty of plan.duties) {
    const spans = duty.pieces.map(({ bus, legs }) => {
      const span = legs.map(drive).reduce((before, next) => {
        ensure(sameCall(before.to, next.from), "a piece of work has a gap");
        return { from: before.from, to: next.to };
      });
      ensure(spansOfBus[bus - 1], `there is no bus ${bus}`);
      spansOfBus[bus - 1].push(span);
      return span;
    });
    minutes += checkWorkRules(timetable, spans, duty.signOn, duty.signOff);
  }
  ensure(undriven.length === 0, `nobody drives ${undriven[0]}`);
  spansOfBus.forEach(checkBus);
  return plan.buses * RULES.busCost + plan.duties.length * RULES.driverCost + minutes;
}

function sameCall(a: Call, b: Call): boolean {
  return a.place === b.place && a.time === b.time;
}

/** Returns the minutes of work. */
function checkWorkRules(timetable: Timetable, spans: Span[], signOn: number, signOff: number): number {
  ensure(spans.length === 1 || spans.length === 2, "a duty has neither one piece nor two");
  const [first, last] = [spans[0], spans[spans.length - 1]];
  let work = 0;
  for (const { from, to } of spans) {
    const minutes = to.time - from.time;
    ensure(minutes >= RULES.minPiece && minutes <= RULES.maxPiece, `a piece lasts ${minutes} minutes`);
    work += minutes;
  }
  ensure(work <= RULES.maxWork, `a duty has ${work} minutes of work`);
  if (first !== last) {
    const rest = last.from.time - first.to.time - walking(timetable, first.to.place, last.from.place);
    ensure(rest >= RULES.minBreak && rest <= RULES.maxBreak, `a break lasts ${rest} minutes`);
  }
  const atWork = signOn + RULES.signing + walking(timetable, DEPOT, first.from.place);
  const back = last.to.time + walking(timetable, last.to.place, DEPOT) + RULES.signing;
  ensure(atWork <= first.from.time && back <= signOff, "a driver has no time to sign on or off");
  ensure(signOff - signOn <= RULES.maxDuty, `a duty lasts ${signOff - signOn} minutes`);
  return work;
}

/** A bus starts and ends in the depot, and only there does it stand without a driver. */
function checkBus(spans: Span[], index: number): void {
  let left: Call = { place: DEPOT, time: -Infinity };
  for (const { from, to } of spans.toSorted((a, b) => a.from.time - b.from.time)) {
    const parked = left.place === DEPOT && from.place === DEPOT && left.time <= from.time;
    ensure(parked || sameCall(left, from), `bus ${index + 1} is not where its driver takes it over`);
    left = to;
  }
  ensure(left.place === DEPOT, `bus ${index + 1} does not return`);
}
