/** From a body in any format to a routing request. */
import type { OpenBody, Source } from "../../../formats/body.ts";
import { readAny } from "../../../formats/detect.ts";
import type { Id } from "../../../formats/ids.ts";
import { exportOf } from "../../../formats/json/documents.ts";
import { readJsonMatrix } from "../../../formats/json/matrix.ts";
import { type ReadInstance, readOpenBody } from "../../../formats/read-instance.ts";
import {
  doubt,
  type FormatReading,
  invalid,
  type Needs,
  quote,
  type ReadContext,
} from "../../../formats/reading.ts";
import { namesTsplib } from "../../../formats/tsplib.ts";
import type { MatrixData } from "../../../graph/instance-data.ts";
import type { Limits } from "../../../support/limits.ts";
import { indicesOf } from "../../common/contracts.ts";
import type { Input } from "../../problem.ts";
import type { Routing } from "../routing.ts";
import type { RoutingOptions } from "../schemas.ts";
import { timetableOf } from "../timetable.ts";
import { assemble } from "./assemble.ts";
import { readFleet } from "./fleet-table.ts";
import { distancesOf, paceOf } from "./legs.ts";
import type { Sheet } from "./sheet.ts";
import { namesSolomon, readSolomon } from "./solomon.ts";
import { readStopTable } from "./stop-table.ts";
import { SECONDS_IN, Times, type TimeUnit } from "./times.ts";
import { readVrplib } from "./vrplib.ts";

export interface RoutingInput extends Input {
  routing: Routing;
  /** Each place's index among the instance's ids. */
  items: number[];
  vehicleIds: Id[];
  /** Whether legs have times, which they lack on the globe with no speed. */
  hasTimes: boolean;
  /** The unit of the times, if the caller wrote them as times of day. */
  clock: TimeUnit | null;
  /** On a network: every node passed on the way through these. */
  through: ((items: number[]) => number[]) | null;
}

const NEEDS: Needs = { shape: "tour", weights: "edges", lists: ["durations"], fleet: true };

export function readRouting(
  body: OpenBody,
  options: RoutingOptions,
  limits: Limits,
): RoutingInput & ReadInstance {
  const times = new Times(options.timeUnit);
  const { assembled, fleet, pace, durations, ...instance } = readOpenBody(
    NEEDS,
    body,
    options,
    limits,
    (source, context) => {
      const { sheet, ...places } = readPlaces(source, times, context);
      const fleet =
        options.vehicles === undefined
          ? sheet.fleet
          : readFleet(options.vehicles, places, sheet.measures, times, context);
      if (!fleet?.length) {
        const detail =
          'The request needs "vehicles", such as [{"count": 3, "start": "depot", "capacity": 10}].';
        throw invalid("missing-vehicles", detail, { pointer: "/vehicles" });
      }
      if (times.usesClock && times.bareHour) {
        const { column, row, value } = times.bareHour;
        const detail = `${quote(value)} would count in ${options.timeUnit} from midnight, beside times of day. Write it as in "09:00"`;
        doubt(context, "bare-hours", detail, column.place(row));
      }
      const assembled = assemble(places, sheet, fleet, listedStops(places, options), context);
      const durations = readDurations(source, places, options, context);
      const isExport =
        typeof source !== "string" && Boolean(exportOf(source)) && places.data.kind === "matrix";
      return {
        ...places,
        assembled,
        fleet,
        durations,
        pace: durations ? 1 : paceOf(places, assembled, isExport, options, context),
      };
    },
  );
  const { items, stops, vehicles } = assembled;
  const { through, ...legs } = distancesOf(instance, items, durations, limits);
  const routing: Routing = { ...legs, pace: pace ?? 0, stops, vehicles, balance: options.balance ?? 0 };
  vehicles.forEach((vehicle, at) => {
    const timetable = vehicle.firstStops.length > 0 && timetableOf(routing, vehicle, vehicle.firstStops);
    if (typeof timetable !== "string") return;
    const detail = `the first stops of ${quote(fleet[at].id)} alone break the rule "${timetable}". Ease that rule for the stops that are under way.`;
    throw invalid("contradiction", detail, fleet[at].where("firstStops"));
  });
  const clock = times.usesClock ? (options.timeUnit ?? null) : null;
  return {
    ...instance,
    routing,
    items,
    vehicleIds: fleet.map(({ id }) => id),
    hasTimes: pace !== null,
    clock,
    through,
  };
}

function readPlaces(source: Source, times: Times, context: ReadContext): FormatReading & { sheet: Sheet } {
  const { format } = context.options;
  if (typeof source === "string") {
    if (format ? format === "solomon" : namesSolomon(source))
      return { ...readSolomon(source, context), format: "solomon" };
    const isTour = /^\s*TYPE\s*:?\s*A?TSP\b/im.test(source.slice(0, 20_000));
    if (format ? format === "vrplib" : namesTsplib(source) && !isTour)
      return { ...readVrplib(source, context), format: "vrplib" };
  }
  const places = readAny(source, context);
  return { ...places, sheet: readStopTable(places, times) };
}

function listedStops(places: FormatReading, { stops }: RoutingOptions): number[] | null {
  if ((places.data.kind === "edges") !== (stops !== undefined)) {
    const detail = stops
      ? '"stops" goes with "edges". With points or a matrix, every place but the depots is a stop.'
      : 'With "edges", list the nodes to visit in "stops", or set it to "all".';
    throw invalid("invalid-option", detail, { pointer: "/stops" });
  }
  return stops === undefined || stops === "all" ? null : [...indicesOf("stops", stops, places)];
}

function readDurations(
  source: Source,
  places: FormatReading,
  options: RoutingOptions,
  context: ReadContext,
): MatrixData | null {
  if (typeof source === "string" || source.durations === undefined) return null;
  const fault = (code: string, detail: string) => invalid(code, detail, { pointer: "/durations" });
  if (options.speedKmh !== undefined)
    throw fault("conflicting-fields", 'Send "durations" or "speedKmh", not both.');
  if (places.data.kind === "edges")
    throw fault("conflicting-fields", '"durations" goes with points or a matrix, not with edges.');
  const durations = readJsonMatrix(source, "durations", context);
  if (durations.size !== places.ids.count)
    throw fault("count-mismatch", `"durations" has ${durations.size} rows for ${places.ids.count} places.`);
  // Routing engines give seconds.
  const scale = exportOf(source) ? SECONDS_IN[options.timeUnit ?? "seconds"] : 1;
  durations.costs.forEach((time, at, costs) => {
    costs[at] = time === options.noArc ? Infinity : time / scale;
  });
  return durations;
}
