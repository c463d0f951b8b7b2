import Papa from "papaparse";
import type { ProblemName } from "../../../shared/problems/index.ts";
import type { Solution } from "../../../shared/problems/problem.ts";
import type { TourInput } from "../../../shared/problems/tsp/instance.ts";
import type { PreparedRequest } from "../../../shared/solve/request.ts";
import type { Answer } from "../../../shared/solve/schemas.ts";

export interface Result extends Pick<PreparedRequest, "problem" | "instance"> {
  answer: Answer<ProblemName>;
  /** In the solver's terms. */
  solution: unknown;
  /** The instance file's name, without its extension. */
  name: string;
}

export const WRITERS = {
  json: ({ answer }: Result): string => `${JSON.stringify(answer)}\n`,
  csv: writeCsv,
  tour: writeTour,
};

export type OutputKind = keyof typeof WRITERS;

const MONTH =
  "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";

/** Text that a spreadsheet would run or rewrite. A plain whole number of up to 11 digits shows as it is. */
const CHANGED_BY_SPREADSHEETS = new RegExp(
  [
    String.raw`^\s*[=+\-@'＝＋－＠]|^[\t\r\n]`,
    String.raw`^(?!(0|[1-9]\d{0,10})$)[\s($€£.,]*\d[\d\s.,:/%)$€£+\-e]*([ap]m)?$`,
    String.raw`^(${MONTH}[\s\-/]*\d[\d\s,\-/]*|\d+[\s\-/]*${MONTH}[\d\s\-/]*)$`,
    "^(true|false)$",
  ].join("|"),
  "i",
);

function writeCsv({ problem, instance, solution }: Result): string {
  const { columns, rows } = problem.contract.tabulate(solution, instance);
  const csv = Papa.unparse([columns, ...rows.map(({ cells }) => cells)], {
    escapeFormulae: CHANGED_BY_SPREADSHEETS,
    // Where the list separator is a semicolon, an unquoted one would start a new cell.
    quotes: (cell) => typeof cell === "string" && /^$|[;\t]/.test(cell),
    newline: "\n",
  });
  // Excel takes a file without a byte order mark for its local code page.
  return `${/\P{ASCII}/u.test(csv) ? "\ufeff" : ""}${csv}\n`;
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
