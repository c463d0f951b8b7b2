/** Which JSON document a body is: one of ours, or what another program exports. */
import { closestMatch } from "leven";
import { firstOf, isJsonList, isJsonObject } from "../json-text.ts";
import { invalid, quote, textOf } from "../reading.ts";
import type { Fields } from "./values.ts";

/** A body has one of these. */
const MAIN_LISTS = ["points", "matrix", "edges", "links", "sets", "linear", "quadratic"];
export const INSTANCE_LISTS = [...MAIN_LISTS, "nodes", "elements", "sites", "durations"];

/** The fields that are read of each export. It is known by having one of the first `marks` of them. */
const EXPORTS = {
  geojson: { marks: 2, read: ["features", "geometry", "type", "crs", "properties"] },
  valhalla: { marks: 1, read: ["sources_to_targets", "sources", "targets"] },
  google: {
    marks: 2,
    read: [
      "origin_addresses",
      "originAddresses",
      "destination_addresses",
      "destinationAddresses",
      "rows",
      "status",
    ],
  },
  dimod: {
    marks: 1,
    read: [
      "linear_biases",
      "quadratic_biases",
      "quadratic_head",
      "quadratic_tail",
      "variable_labels",
      "variable_type",
      "use_bytes",
    ],
  },
  // OSRM, Mapbox, OpenRouteService and GraphHopper.
  tables: { marks: 4, read: ["durations", "distances", "times", "weights", "sources", "destinations"] },
};

export type Export = keyof typeof EXPORTS;

/** What graph libraries put beside nodes and edges. */
const NODE_LINK = ["multigraph", "graph"];

export const LONG_LISTS = [...INSTANCE_LISTS, ...Object.values(EXPORTS).flatMap(({ read }) => read)];

export function exportOf(json: Fields): Export | null {
  const isOurs = MAIN_LISTS.some((key) => json[key] !== undefined) || json.text !== undefined;
  const names = Object.keys(EXPORTS) as Export[];
  const found = names.find((name) =>
    EXPORTS[name].read.slice(0, EXPORTS[name].marks).some((key) => json[key] !== undefined),
  );
  // Feature servers add "links" of their own.
  if (found === "geojson") return typeof json.type === "string" ? found : null;
  return isOurs ? null : (found ?? null);
}

/** The fields of an export that are no options, each with whether it is read. A misspelt option is not among them. */
export function exportedKeys(json: Fields, optionNames: string[]): Map<string, boolean> {
  const name = exportOf(json);
  if (!name) return new Map(NODE_LINK.filter((key) => json[key] !== undefined).map((key) => [key, true]));
  const { read } = EXPORTS[name];
  const isOption = (key: string): boolean =>
    key === "nodes" || closestMatch(key, optionNames, { maxDistance: key.length > 4 ? 1 : 0 }) !== undefined;
  const keys = Object.keys(json).filter((key) => read.includes(key) || !isOption(key));
  return new Map(keys.map((key) => [key, read.includes(key)]));
}

/** JSON with no instance of ours in it is refused as that, and not for its first field being no option. */
export function refuseForeign(json: Fields, optionNames: string[]): void {
  if (exportOf(json) || MAIN_LISTS.some((key) => json[key] !== undefined)) return;
  const unknown = Object.keys(json).filter(
    (key) => !optionNames.includes(key) && !INSTANCE_LISTS.includes(key),
  );
  const isMisspelt = (key: string): boolean =>
    closestMatch(key, [...MAIN_LISTS, "text"], { maxDistance: Math.min(2, key.length >> 1) }) !== undefined;
  if (unknown.length === 0 || unknown.some(isMisspelt)) return;
  const list = unknown.find((key) => isJsonList(json[key]) && isJsonObject(firstOf(json[key])));
  const failure = json.message ?? json.error;
  let advice = failure === undefined ? "" : ` It looks like a service's error: ${quote(textOf(failure))}.`;
  if (list)
    advice = ` If ${quote(list)} holds the records to read, send that list alone or under one of those names.`;
  const detail = `This JSON has ${unknown.slice(0, 8).map(quote).join(", ")}, but no instance that is known: "points", "matrix", "edges", "sets" or "quadratic", a list of records, a GeoJSON FeatureCollection, or a routing engine's matrix.${advice}`;
  throw invalid("missing-instance", detail, { pointer: "" });
}
