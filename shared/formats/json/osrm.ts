import { isJsonList, isJsonObject } from "../json-text.ts";
import { invalid } from "../reading.ts";
import type { Fields } from "./values.ts";

export const OSRM_TABLES = ["durations", "distances"];
const OSRM_FIELDS = [
  ...OSRM_TABLES,
  "code",
  "sources",
  "destinations",
  "data_version",
  "fallback_speed_cells",
];

/** Turns the answer of OSRM's table service into a body with a "matrix". Other bodies pass as they are. */
export function fromOsrm(json: Fields): Fields {
  const tables = OSRM_TABLES.filter((key) => json[key] !== undefined);
  if (json.code !== "Ok" || tables.length === 0) return json;
  if (json.matrix !== undefined) tables.unshift("matrix");
  if (tables.length > 1) {
    throw invalid("conflicting-fields", `Send "${tables[0]}" or "${tables[1]}", not both.`, {
      pointer: `/${tables[1]}`,
    });
  }
  if (locations(json.sources) !== locations(json.destinations)) {
    throw invalid(
      "not-square",
      'A tour needs a table whose "sources" and "destinations" are the same places.',
      {
        pointer: "/destinations",
      },
    );
  }
  const others = Object.entries(json).filter(([key]) => !OSRM_FIELDS.includes(key));
  return { ...Object.fromEntries(others), matrix: json[tables[0]] };
}

function locations(waypoints: unknown): string {
  const list = isJsonList(waypoints) ? [...waypoints] : [];
  return JSON.stringify(list.map((waypoint) => isJsonObject(waypoint) && waypoint.location));
}
