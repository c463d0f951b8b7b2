import * as z from "zod";
import { idSchema as id, type ReadOptions } from "../../formats/options.ts";
import { PLACE_LISTS } from "../common/contracts.ts";
import type { Parsed } from "../contract.ts";
import { LARGEST_AMOUNT } from "./read/cells.ts";
import { REASONS, type Reason } from "./unserved.ts";

/** The reader checks these values itself, since a table or a flag may give any of them as text. */
const field = (description: string) => z.unknown().optional().describe(description);

const vehicle = z.looseObject({
  id: field("Names it in the answer. The default is its position, from 0."),
  count: field("How many such vehicles there are. Default 1."),
  start: field('The id of its depot. It may be left out if a place has the id "depot".'),
  end: field("Where it ends. The default is `start`, and null ends at the last stop."),
  capacity: field("A number, or a list with one for each measure. The default is no limit."),
  shift: field(
    "`[from, to]`. It may leave at any time in its shift, which by default starts at 0 and has no end.",
  ),
  maxDuration: field("The longest that its route may last, waiting included."),
  maxStops: field("The most stops that it may make."),
  fixedCost: field("Paid if it is used. Default 0."),
  costPerDistance: field("Default 1."),
  skills: field("A list of names. It serves only stops whose skills it has."),
  firstStops: field("The ids of stops that it does first, in order."),
});

export const ROUTING_OPTIONS = {
  vehicles: z
    .union(
      [z.array(vehicle), vehicle, z.string()],
      "expected a list of vehicles, one vehicle, or a table's text",
    )
    .optional()
    .meta({ contentMediaType: "text/csv" })
    .describe("The fleet: a list, one entry, or a CSV table. Solomon and VRPLIB files bring their own."),
  timeUnit: z
    .enum(["seconds", "minutes", "hours"])
    .optional()
    .describe('The unit of all times. Needed with `speedKmh`, or with times such as "08:30".'),
  speedKmh: z
    .number()
    .min(1e-3)
    .max(1e6)
    .optional()
    .describe("Gives travel times to latitudes and longitudes."),
  balance: z
    .number()
    .min(0)
    .max(LARGEST_AMOUNT)
    .optional()
    .describe("Adds this times the longest route's duration to the objective. Default 0."),
  stops: z
    .union([z.literal("all"), z.array(id)])
    .optional()
    .describe('With `edges`: the nodes to visit, or "all". Vehicles take shortest paths between them.'),
  directed: z.boolean().optional().describe("Whether each edge is one-way. Default false."),
};

export type RoutingOptions = ReadOptions & Parsed<typeof ROUTING_OPTIONS>;

const ASKED = "A stop may have `demand`, `service`, `windows`, `prize` and `skills`.";

export const ROUTING_LISTS = {
  ...PLACE_LISTS,
  points: PLACE_LISTS.points.describe(`${PLACE_LISTS.points.description} ${ASKED}`),
  nodes: PLACE_LISTS.nodes.describe(`The places of a matrix's rows, or nodes of a network. ${ASKED}`),
  durations: z
    .array(z.array(z.number().nullable()))
    .optional()
    .describe("Travel times from row to column. The default is the distances."),
};

const load = z.union([z.number(), z.array(z.number())]);
const time = z.number().nullable();

const visit = z.object({
  id,
  arrival: time,
  wait: time,
  departure: time,
  load: load.describe("The demand served so far, this stop's included."),
  distance: z.number().describe("Driven so far."),
});

/** `initial` needs only `vehicle` and `stops`, so the rest is optional here, though every answer has it. */
const route = z
  .object({
    vehicle: id,
    stops: z.array(id).describe("In order, without the start and the end."),
    cost: z.number(),
    distance: z.number(),
    load,
    start: time.describe("When it leaves. Times are null for latitudes and longitudes with no speed."),
    end: time,
    duration: time,
    visits: z.array(visit),
    path: z.array(id).describe("Only with `edges`: every node passed."),
  })
  .partial({
    cost: true,
    distance: true,
    load: true,
    start: true,
    end: true,
    duration: true,
    visits: true,
    path: true,
  });

export const ROUTING_ANSWER = {
  solution: z.array(route).describe("The routes that are used."),
  unserved: z
    .array(z.object({ id, reason: z.enum(Object.keys(REASONS) as Reason[]), detail: z.string() }))
    .describe("The stops that are left out, and why."),
};

export type RouteAnswer = z.output<typeof route>;
