/** Tables and places beside a problem's main instance, such as a fleet or the sites to choose from. */
import type { PointData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { openBody, type Source } from "./body.ts";
import { findLayout } from "./csv/layout.ts";
import { CsvTable } from "./csv/table.ts";
import { readAny } from "./detect.ts";
import { FORMS, jsonTable, listAt } from "./json/values.ts";
import { isJsonList } from "./json-text.ts";
import { refuseZeroPosition } from "./points.ts";
import { type FormatReading, invalid, type ReadContext } from "./reading.ts";
import { readPlaces } from "./table/places.ts";
import type { Table } from "./table/table.ts";

/** From a list of objects, or the text of one or of CSV with a header. `key` is where the caller gave it. */
export function tableOf(value: unknown, key: string, context: ReadContext): Table {
  const source =
    typeof value === "string" ? openBody(`${value}\n`, context.limits).instance : { records: value };
  if (typeof source !== "string") {
    const list = listAt({ [key]: source.records ?? source[key] }, key, context.limits, "cities");
    return jsonTable(list, key, { ...FORMS.points, ownsIds: true }, context);
  }
  const options = { ...context.options, header: true, setsAre: undefined };
  const layout = findLayout(source, { ...context, shape: "graph", options });
  if (!layout?.header || layout.kind === "matrix")
    throw invalid(
      "unknown-columns",
      `"${key}" must be a table with a header, and with cells apart by commas, semicolons or tabs.`,
    );
  return new CsvTable(source, layout, context);
}

/** Points for a problem that is no tour: from a whole body, a file's text, GeoJSON, or the list given as `key`. */
export function placesOf(
  source: unknown,
  context: ReadContext,
  key = "points",
): FormatReading & { data: PointData } {
  const opened =
    typeof source === "string" && key !== "points"
      ? openBody(`${source}\n`, context.limits).instance
      : source;
  const list =
    isJsonList(opened) || typeof opened === "string" ? opened : (opened as Record<string, unknown>)[key];
  const before = context.log.tables.length;
  const reading: FormatReading = isJsonList(list)
    ? { ...readPlaces(tableOf(list, key, context)), format: "json" }
    : readAny(opened as Source, { ...context, shape: "tour", weights: "edges" });
  // Their fields are judged as the problem's own, and not as a tour's.
  for (const table of context.log.tables.slice(before)) table.context = context;
  const { data } = reading;
  if (data.kind !== "points") throw invalid("wrong-format", `"${key}" must be points with coordinates.`);
  enforceLimit(context.limits, "cities", data.x.length);
  refuseZeroPosition(data, reading.ids, context);
  return { ...reading, data };
}
