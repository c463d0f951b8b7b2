/** A result to hand on. The API, the command line and the playground all write it here. */
import type { ReadInstance } from "../formats/read-instance.ts";
import { invalid } from "../formats/reading.ts";
import type { AnyProblem } from "../problems/problem.ts";
import { toCsv } from "./csv.ts";
import { toGeoJson } from "./geojson.ts";
import { tableOf } from "./table.ts";

export const MEDIA_TYPES = {
  json: "application/json",
  csv: "text/csv; charset=utf-8",
  geojson: "application/geo+json",
};

export type Output = keyof typeof MEDIA_TYPES;

export const OUTPUTS = Object.keys(MEDIA_TYPES) as [Output, ...Output[]];

export interface Result<Answer = { objective: number }> {
  problem: AnyProblem;
  instance: ReadInstance;
  /** In the solver's terms. */
  solution: unknown;
  answer: Answer;
}

/** Call it before solving, so that no search is wasted. */
export function requireWritable(output: Output, instance: ReadInstance): void {
  if (output !== "geojson" || instance.positions) return;
  const detail =
    'GeoJSON needs latitudes and longitudes, and this instance has none. Set "output" to csv or json.';
  throw invalid("invalid-option", detail);
}

export function writeResult(output: Output, result: Result): string {
  if (output === "json") return JSON.stringify(result.answer);
  const table = tableOf(result.problem, result.instance, result.solution);
  if (output === "csv")
    return toCsv(
      table.columns,
      table.rows.map(({ cells }) => cells),
    );
  return JSON.stringify(toGeoJson(table, result));
}
