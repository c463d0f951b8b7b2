/** The matrices that routing engines answer with. Most hold both times and distances, and `fields.weight` chooses. */
import type { MatrixData } from "../../graph/instance-data.ts";
import { enforceLimit } from "../../support/limits.ts";
import { parseDecimal } from "../decimal.ts";
import { idsFromLabels } from "../ids.ts";
import { firstOf, isJsonList, isJsonObject, type JsonList } from "../json-text.ts";
import { doubt, invalid, type Positions, quote, type ReadContext, type Reading, textOf } from "../reading.ts";
import type { Export } from "./documents.ts";
import { readJsonMatrix, readNames } from "./matrix.ts";
import { type Fields, pointerTo } from "./values.ts";

const MEASURES =
  /^(durations?|times?|distances?|weights|duration_in_traffic|durationInTraffic|distanceMeters|staticDuration)$/;

export function readEngineMatrix(json: Fields, engine: Export, context: ReadContext): Reading {
  const ends = [
    json.sources ?? json.origin_addresses ?? json.originAddresses,
    json.destinations ?? json.targets ?? json.destination_addresses ?? json.destinationAddresses,
  ];
  const [sources, targets] = ends.map((places) => (isJsonList(places) ? [...places].flat() : []));
  if (JSON.stringify(sources.map(placeOf)) !== JSON.stringify(targets.map(placeOf))) {
    const detail =
      "A tour needs a matrix whose origins and destinations are the same places, in the same order.";
    throw invalid("not-square", detail, { pointer: json.destinations ? "/destinations" : "" });
  }
  if (engine === "google" && json.status !== undefined && json.status !== "OK")
    throw invalid("invalid-value", `The routing engine answered ${quote(json.status)}.`, {
      pointer: "/status",
    });
  const data = readCosts(json, engine, context);
  const reading = {
    data,
    positions: positionsOf(sources, data.size),
    ...readNames(json, data.size, context),
  };
  if (engine === "google" && json.nodes === undefined && sources.length === data.size)
    reading.ids = idsFromLabels(sources, context);
  return refuseNegative(reading, context);
}

function readCosts(json: Fields, engine: Export, context: ReadContext): MatrixData {
  const key = engine === "google" ? "rows" : "sources_to_targets";
  // Valhalla's short form has tables as the others have.
  const tables = engine === "tables" ? json : json[key];
  if (isJsonObject(tables))
    return readJsonMatrix(tables, chooseMeasure(Object.keys(tables), context), context);
  const row = (item: unknown): unknown => (isJsonObject(item) ? item.elements : item);
  const firstRow = isJsonList(tables) ? row(firstOf(tables)) : null;
  const entries = isJsonList(firstRow) ? [...firstRow].filter(isJsonObject) : [];
  const measure = chooseMeasure([...new Set(entries.flatMap(Object.keys))], context);
  const entry = (item: unknown): unknown => {
    if (!isJsonObject(item)) return undefined;
    if (item.status === "ZERO_RESULTS") return null;
    const value = item[measure];
    // Any other status is a failure, and is named as the value that is no number.
    return isJsonObject(value) ? value.value : value === undefined ? item.status : value;
  };
  return readJsonMatrix(json, key, context, { row, entry });
}

export function isRouteMatrix(records: JsonList): boolean {
  const first = firstOf(records) as Fields;
  return first.originIndex !== undefined || first.destinationIndex !== undefined;
}

/** Google's Routes API lists the pairs in any order, and leaves out a field that is 0. */
export function readRouteMatrix(records: JsonList, context: ReadContext): Reading {
  const size = Math.round(Math.sqrt(records.length));
  enforceLimit(context.limits, "matrixSize", size);
  const keys = new Set<string>();
  for (const record of records)
    if (keys.size < 100) for (const key of Object.keys(record ?? {})) keys.add(key);
  const measure = chooseMeasure([...keys], context);
  const costs = new Float64Array(size * size).fill(Number.NaN);
  let position = 0;
  for (const record of records) {
    const {
      originIndex = 0,
      destinationIndex = 0,
      condition,
      status,
      [measure]: value = 0,
    } = (record ?? {}) as Fields;
    const [from, to] = [originIndex, destinationIndex].map((index) =>
      Number.isInteger(index) ? (index as number) : -1,
    );
    const pointer = pointerTo(position++);
    if (
      size * size !== records.length ||
      ![from, to].every((at) => at >= 0 && at < size) ||
      !Number.isNaN(costs[from * size + to])
    )
      throw invalid("not-square", "A tour needs one element for each pair of the same places.", { pointer });
    const cost = condition === "ROUTE_NOT_FOUND" ? Infinity : parseDecimal(textOf(value).replace(/s$/, ""));
    if (Number.isNaN(cost) || (isJsonObject(status) && status.code))
      throw invalid("invalid-value", `The routing engine gave no ${measure} for this pair.`, { pointer });
    costs[from * size + to] = cost;
  }
  return refuseNegative({ data: { kind: "matrix", size, costs }, ...readNames({}, size, context) }, context);
}

function chooseMeasure(keys: string[], { options, log }: ReadContext): string {
  const all = keys.filter((key) => MEASURES.test(key));
  const offered = all.filter((key) => !options.ignore?.includes(key));
  const asked = options.fields?.weight;
  const kindOf = (name: string): string =>
    name
      .toLowerCase()
      .replace(/(meters|s)$/, "")
      .replace(/^time$/, "duration");
  const fitting = asked === undefined ? offered : all.filter((key) => kindOf(key) === kindOf(asked));
  if (fitting.length !== 1) {
    const advice =
      all.length > 0
        ? `has ${all.map(quote).join(" and ")}. Choose one with fields.weight.`
        : "has no times or distances.";
    throw invalid("conflicting-fields", `The routing engine's matrix ${advice}`, { pointer: "" });
  }
  log.fields.weight = fitting[0];
  for (const key of all) if (key !== fitting[0]) log.ignored.add(key);
  return fitting[0];
}

/** No road takes negative time, so the engine marks a failure that way. */
function refuseNegative(reading: Reading & { data: MatrixData }, context: ReadContext): Reading {
  const { size, costs } = reading.data;
  const { noArc } = context.options;
  const at = noArc === "none" ? -1 : costs.findIndex((cost) => cost < 0 && cost !== noArc);
  if (at < 0) return reading;
  const [from, to] = [Math.floor(at / size), at % size].map((end) => quote(reading.ids.at(end)));
  const detail = `the routing engine gave the negative cost ${costs[at]} from ${from} to ${to}. Set noArc to ${costs[at]} if it means no road`;
  doubt(context, "negative-cost", detail);
  context.options = { ...context.options, noArc: noArc ?? "none" };
  return reading;
}

/** An address, or a longitude and a latitude. */
function placeOf(place: unknown): unknown {
  return isJsonObject(place) ? (place.location ?? [place.lon, place.lat]) : place;
}

function positionsOf(places: unknown[], size: number): Positions | undefined {
  const pairs = places
    .map(placeOf)
    .filter((pair) => Array.isArray(pair) && pair.every(Number.isFinite)) as number[][];
  if (pairs.length !== size) return undefined;
  return { lat: Float64Array.from(pairs, ([, lat]) => lat), lon: Float64Array.from(pairs, ([lon]) => lon) };
}
