/** A plan in the caller's ids: as an answer, as a table, and as a drawing. */
import type { Layout } from "../../drawing/layout.ts";
import type { Scene } from "../../drawing/scene.ts";
import type { ReadInstance } from "../../formats/read-instance.ts";
import type { Cell, ResultTable } from "../contract.ts";
import type { RoutingInput } from "./read/request.ts";
import { clockOf } from "./read/times.ts";
import type { RoutingPlan, VehicleRoute } from "./routing.ts";
import type { RouteAnswer } from "./schemas.ts";
import { type Timetable, timetableOf } from "./timetable.ts";
import { REASONS, unservedStops } from "./unserved.ts";

type Given = RoutingInput & ReadInstance;

export function presentPlan({ routes }: RoutingPlan, input: Given) {
  const { routing, ids, through } = input;
  const idOf = (stop: number) => ids.at(itemOf(input, stop));
  const time = (value: number) => (input.hasTimes ? tidy(value) : null);
  const amounts = (load: number[]) => (load.length === 1 ? tidy(load[0]) : load.map(tidy));
  const solution = routes.map((route): RouteAnswer => {
    const { calls, cost, distance, load, start, end } = checkedTimetable(input, route);
    return {
      vehicle: input.vehicleIds[route.vehicle],
      stops: route.stops.map(idOf),
      cost: tidy(cost),
      distance: tidy(distance),
      load: amounts(load),
      start: time(start),
      end: time(end),
      duration: time(end - start),
      visits: calls.map((call, at) => ({
        id: idOf(route.stops[at]),
        arrival: time(call.arrival),
        wait: time(call.wait),
        departure: time(call.departure),
        load: amounts(call.load),
        distance: tidy(call.distance),
      })),
      ...(through && { path: itemsPassed(input, route).map((item) => ids.at(item)) }),
    };
  });
  const unserved = unservedStops(routing, routes).map(({ stop, reason }) => ({
    id: idOf(stop),
    reason,
    detail: REASONS[reason],
  }));
  return { solution, unserved };
}

/** A row for each visit, and then one for each stop that is left out. */
export function tabulatePlan({ routes }: RoutingPlan, input: Given): ResultTable {
  const { routing, ids, clock, hasTimes } = input;
  const moment = (value: number): Cell => (clock ? clockOf(value, clock) : hasTimes ? tidy(value) : null);
  const loads = routing.vehicles[0].capacity.map((_, at, all) => (all.length > 1 ? `load${at + 1}` : "load"));
  const columns = [
    "route",
    "vehicle",
    "stop",
    "id",
    "arrival",
    "wait",
    "departure",
    ...loads,
    "leg",
    "total",
    "unserved",
  ];
  const table = { columns, rows: [], lines: [] } as Required<ResultTable>;
  routes.forEach((route, at) => {
    const { calls, cost, distance, start, end } = checkedTimetable(input, route);
    const vehicle = input.vehicleIds[route.vehicle];
    calls.forEach((call, rank) => {
      const item = input.items[call.stop.place];
      const times = [moment(call.arrival), hasTimes ? tidy(call.wait) : null, moment(call.departure)];
      const amounts = [...call.load, call.leg, call.distance].map(tidy);
      table.rows.push({ item, cells: [at + 1, vehicle, rank + 1, ids.at(item), ...times, ...amounts, null] });
    });
    const properties = {
      route: at + 1,
      vehicle,
      cost: tidy(cost),
      distance: tidy(distance),
      start: moment(start),
      end: moment(end),
    };
    table.lines.push({ items: itemsPassed(input, route), properties });
  });
  for (const { stop, reason } of unservedStops(routing, routes)) {
    const item = itemOf(input, stop);
    table.rows.push({
      item,
      cells: columns.map((name) => (name === "id" ? ids.at(item) : name === "unserved" ? reason : null)),
    });
  }
  return table;
}

export function drawPlan(layout: Layout, { routes }: RoutingPlan, input: RoutingInput): Scene {
  const { stops, vehicles } = input.routing;
  const served = new Set(routes.flatMap((route) => route.stops));
  const stopsWhere = (wanted: boolean) =>
    stops.flatMap((_, stop) => (served.has(stop) === wanted ? [itemOf(input, stop)] : []));
  const depots = new Set(
    vehicles.flatMap(({ start, end }) => [input.items[start], input.items[end ?? start]]),
  );
  return {
    lines: [
      {
        tone: "faint",
        ends: Array.from(layout.sources).flatMap((source, link) => [source, layout.targets[link]]),
      },
      ...routes.map((route, at) => ({
        tone: "chosen" as const,
        ends: itemsPassed(input, route).flatMap((item, rank, all) => (rank > 0 ? [all[rank - 1], item] : [])),
        name: at === 0 ? "route" : undefined,
        isRoute: true,
        series: at,
      })),
    ],
    dots: [
      { tone: "plain", nodes: stopsWhere(true), name: "stop", size: 0.6 },
      { tone: "open", nodes: stopsWhere(false), name: "unserved", size: 0.8 },
      { tone: "other", nodes: [...depots], name: "depot" },
    ],
  };
}

function itemOf({ items, routing }: RoutingInput, stop: number): number {
  return items[routing.stops[stop].place];
}

function itemsPassed(input: RoutingInput, { vehicle, stops }: VehicleRoute): number[] {
  const { start, end } = input.routing.vehicles[vehicle];
  const items = [
    input.items[start],
    ...stops.map((stop) => itemOf(input, stop)),
    ...(end === null ? [] : [input.items[end]]),
  ];
  return input.through?.(items) ?? items;
}

function checkedTimetable({ routing }: RoutingInput, { vehicle, stops }: VehicleRoute): Timetable {
  return timetableOf(routing, routing.vehicles[vehicle], stops) as Timetable;
}

/** Drops the last digits, which hold only the rounding error of sums. */
function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}
