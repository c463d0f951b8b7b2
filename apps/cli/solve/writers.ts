import type { ProblemName } from "../../../shared/problems/index.ts";
import type { Solution } from "../../../shared/problems/problem.ts";
import type { TourInput } from "../../../shared/problems/tsp/instance.ts";
import { OUTPUTS, type Result as UnnamedResult, writeResult } from "../../../shared/results/index.ts";
import type { Answer } from "../../../shared/solve/schemas.ts";

export interface Result extends UnnamedResult<Answer<ProblemName>> {
  /** The instance file's name, without its extension. */
  name: string;
}

export const OUTPUT_KINDS = [...OUTPUTS, "tour"] as const;

export type OutputKind = (typeof OUTPUT_KINDS)[number];

export function write(kind: OutputKind, result: Result): string {
  if (kind === "tour") return writeTour(result);
  return writeResult(kind, result) + (kind === "csv" ? "" : "\n");
}

/** The format has only numbers from 1, so other files' cities go by their order of appearance. */
function writeTour({ answer, instance, solution, name }: Result): string {
  const { route } = instance as Partial<TourInput>;
  const cities = Array.from(solution as Solution, (city) =>
    instance.format === "tsplib" ? instance.ids.at(city) : city + 1,
  );
  return [
    `NAME : ${name.replace(/[^\w.-]/g, "_")}.tour`,
    `COMMENT : ${route?.roundTrip ? "Length" : "Open path of length"} ${answer.objective}`,
    "TYPE : TOUR",
    `DIMENSION : ${cities.length}`,
    "TOUR_SECTION",
    ...cities,
    "-1",
    "EOF\n",
  ].join("\n");
}
