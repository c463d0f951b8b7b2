import type { CrewPlan, PlannedPiece } from "../../../shared/colgen/families/crew/plan.ts";
import type { CuttingPlan } from "../../../shared/colgen/families/cutting/plan.ts";
import type { RoutingPlan } from "../../../shared/colgen/families/vrptw/plan.ts";

export function routeLines({ routes }: RoutingPlan): string[] {
  return routes.map((route, index) => `Route ${index + 1}: ${route.join(" ")}`);
}

export function patternLines({ patterns }: CuttingPlan, capacity: number): string[] {
  return patterns.map(({ rolls, cuts }) => {
    const waste = cuts.reduce((left, { width, count }) => left - width * count, capacity);
    const pieces = cuts.map(({ width, count }) => (count === 1 ? width : `${count} x ${width}`));
    return `${rolls} ${rolls === 1 ? "roll" : "rolls"}: ${pieces.join(" + ")} (waste ${waste})`;
  });
}

export function dutyLines({ buses, duties }: CrewPlan): string[] {
  return [
    `Buses: ${buses}, drivers: ${duties.length}`,
    ...duties.flatMap(({ signOn, signOff, pieces }, index) => [
      `Duty ${index + 1}: ${clock(signOn)} to ${clock(signOff)}`,
      ...pieces.map(pieceLine),
    ]),
  ];
}

function pieceLine({ bus, legs }: PlannedPiece): string {
  const [{ from }, { to }] = [legs[0], legs[legs.length - 1]];
  const trips = [...new Set(legs.flatMap((leg) => leg.trip ?? []))];
  const line = `  bus ${bus}, ${clock(from.time)} ${from.place} to ${clock(to.time)} ${to.place}`;
  // Names come from the feed, and must not steer the terminal.
  return `${line}: ${trips.length > 0 ? `trips ${trips.join(", ")}` : "empty"}`.replace(/\p{Cc}/gu, " ");
}

/** As in GTFS, hours run on past 24. The evening before counts back from 00:00. */
function clock(minutes: number): string {
  const digits = (value: number): string => String(Math.floor(value)).padStart(2, "0");
  return `${minutes < 0 ? "-" : ""}${digits(Math.abs(minutes) / 60)}:${digits(Math.abs(minutes) % 60)}`;
}
