import * as z from "zod";
import type { OpenBody } from "../../formats/body.ts";
import { readAny } from "../../formats/detect.ts";
import type { Id } from "../../formats/ids.ts";
import { findItem } from "../../formats/items.ts";
import type { Fields } from "../../formats/json/values.ts";
import { idSchema, type ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import { invalid, type Reading } from "../../formats/reading.ts";
import { sequence } from "../../graph/adjacency.ts";
import type { Route } from "../../graph/instance-data.ts";
import type { EdgewiseError } from "../../support/errors.ts";
import { enforceLimit, type Limits } from "../../support/limits.ts";
import { listOfIds, PLACE_LISTS } from "../common/contracts.ts";
import type { Parsed } from "../contract.ts";
import { drawTour } from "./drawing.ts";
import type { TourInput } from "./instance.ts";
import { presentTour, tabulateTour } from "./present.ts";

const TOUR_OPTIONS = {
  directed: z
    .boolean()
    .optional()
    .describe(
      "Whether each edge is one-way. By default, as the file says, or as pairs listed both ways at different costs show.",
    ),
  roundTrip: z.boolean().optional().describe("Default true. With false, the answer is an open path."),
  start: idSchema.optional().describe("The city to start from."),
  end: idSchema.optional().describe("The city to end at. It needs an open path."),
  stops: z
    .union([z.literal("all"), z.array(idSchema)], 'expected a list of ids, or "all"')
    .optional()
    .describe(
      "With edges: the nodes to visit along shortest paths, which may pass any node any number of times.",
    ),
};

type TourOptions = ReadOptions & Parsed<typeof TOUR_OPTIONS>;

const CITIES = listOfIds("The cities, or the stops, in visiting order.");

export const tourContract = {
  readSolution: CITIES.readSolution,
  answer: {
    ...CITIES.answer,
    path: z
      .array(idSchema)
      .optional()
      .describe("With `stops`: every node passed. A round trip ends where it began."),
    legs: z
      .array(z.object({ from: idSchema, to: idSchema, cost: z.number() }))
      .optional()
      .describe("With `details`."),
  },
  options: TOUR_OPTIONS,
  lists: PLACE_LISTS,
  // biome-ignore format: one example a line
  example: { points: [[0, 0], [3, 4], [6, 0], [3, -4], [1, 1]] },
  read(body: OpenBody, options: TourOptions, limits: Limits): TourInput & ReadInstance {
    const { stops } = options;
    // Only the stops are cities. The junctions between them count as a graph's nodes do.
    const readLimits = stops ? { ...limits, cities: Math.max(limits.cities, limits.nodes) } : limits;
    return readOpenBody({ shape: "tour", weights: "edges" }, body, options, readLimits, (source, context) => {
      const reading = readAny(source, context);
      const route = readRoute(options, reading, body.options);
      if (!stops) return { ...reading, route };
      const nodes = readStops(stops, reading, route, body.options);
      enforceLimit(limits, "cities", nodes.length);
      return { ...reading, route, stops: { nodes, limits } };
    });
  },
  present: presentTour,
  tabulate: tabulateTour,
  draw: drawTour,
};

/** Each once, with the ends of the route. */
function readStops(stops: "all" | Id[], reading: Reading, { start, end }: Route, inBody: Fields): Int32Array {
  const placeOf = (step: string) => ("stops" in inBody ? { pointer: `/stops${step}` } : {});
  if (reading.data.kind !== "edges") {
    const detail =
      '"stops" needs a network of edges. With points or a matrix, send only the places to visit.';
    throw invalid("invalid-option", detail, placeOf(""));
  }
  if (stops === "all") return sequence(reading.ids.count);
  const listed = stops.map((id, at) => findItem(reading, "stops", id, placeOf(`/${at}`)));
  return Int32Array.from(new Set([start, ...listed, end].filter((node) => node !== null)));
}

function readRoute({ roundTrip = true, start, end }: TourOptions, reading: Reading, inBody: Fields): Route {
  const placeOf = (name: string) => (name in inBody ? { pointer: `/${name}` } : {});
  const fault = (name: string, code: string, detail: string): EdgewiseError =>
    invalid(code, detail, placeOf(name));
  const find = (name: string, id: Id | undefined): number | null =>
    id === undefined || id === null ? null : findItem(reading, name, id, placeOf(name));
  const route = { roundTrip, start: find("start", start), end: find("end", end) };
  if (route.end !== null && roundTrip) {
    throw fault(
      "end",
      "invalid-route",
      '"end" needs an open path. Set "roundTrip" to false (--open on the command line), or leave "end" out.',
    );
  }
  if (route.end !== null && route.end === route.start && reading.ids.count > 1) {
    throw fault(
      "end",
      "invalid-route",
      'An open path cannot end where it starts. For a round trip, give "start" alone.',
    );
  }
  return route;
}
