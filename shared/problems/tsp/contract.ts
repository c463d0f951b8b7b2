import * as z from "zod";
import type { OpenBody } from "../../formats/body.ts";
import { readAny } from "../../formats/detect.ts";
import type { Id } from "../../formats/ids.ts";
import { findItem } from "../../formats/items.ts";
import type { Fields } from "../../formats/json/values.ts";
import { idSchema, type ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import { invalid, type Reading } from "../../formats/reading.ts";
import type { Route } from "../../graph/instance-data.ts";
import type { EdgewiseError } from "../../support/errors.ts";
import type { Limits } from "../../support/limits.ts";
import { listOfIds, PLACE_LISTS } from "../common/contracts.ts";
import type { Parsed, ResultTable } from "../contract.ts";
import type { Solution } from "../problem.ts";
import { drawTour } from "./drawing.ts";
import type { TourInput } from "./instance.ts";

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
};

type TourOptions = ReadOptions & Parsed<typeof TOUR_OPTIONS>;

export const tourContract = {
  ...listOfIds("The cities in visiting order."),
  options: TOUR_OPTIONS,
  lists: PLACE_LISTS,
  // biome-ignore format: one example a line
  example: { points: [[0, 0], [3, 4], [6, 0], [3, -4], [1, 1]] },
  read(body: OpenBody, options: TourOptions, limits: Limits): TourInput & ReadInstance {
    return readOpenBody({ shape: "tour", weights: "edges" }, body, options, limits, (source, context) => {
      const reading = readAny(source, context);
      return { ...reading, route: readRoute(options, reading, body.options) };
    });
  },
  tabulate: (tour: Solution, { ids, route }: TourInput & ReadInstance): ResultTable => ({
    columns: ["stop", "id"],
    rows: Array.from(tour, (item, at) => ({ item, cells: [at + 1, ids.at(item)] })),
    lines: [{ items: [...tour, ...tour.slice(0, route.roundTrip ? 1 : 0)], properties: {} }],
  }),
  draw: drawTour,
};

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
