import Papa from "papaparse";
import type { ReadInstance } from "../../../shared/formats/read-instance.ts";
import type { Answer } from "../../../shared/solve/schemas.ts";

export interface Result {
  answer: Answer;
  instance: ReadInstance;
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

function writeCsv({ answer }: Result): string {
  const ordered = answer.problem === "tsp";
  const rows = answer.solution.map((id, position) => (ordered ? [position + 1, id] : [id]));
  const csv = Papa.unparse([ordered ? ["stop", "id"] : ["id"], ...rows], {
    escapeFormulae: CHANGED_BY_SPREADSHEETS,
    // Where the list separator is a semicolon, an unquoted one would start a new cell.
    quotes: (cell) => typeof cell === "string" && /^$|[;\t]/.test(cell),
    newline: "\n",
  });
  // Excel takes a file without a byte order mark for its local code page.
  return `${/\P{ASCII}/u.test(csv) ? "\ufeff" : ""}${csv}\n`;
}

/** The format has only numbers from 1, so other files' cities go by their order of appearance. */
function writeTour({ answer, instance, name }: Result): string {
  const cities =
    instance.format === "tsplib"
      ? answer.solution
      : answer.solution.map((id) => instance.ids.indexOf(id) + 1);
  return [
    `NAME : ${name.replace(/[^\w.-]/g, "_")}.tour`,
    `COMMENT : ${instance.route.roundTrip ? "Length" : "Open path of length"} ${answer.objective}`,
    "TYPE : TOUR",
    `DIMENSION : ${cities.length}`,
    "TOUR_SECTION",
    ...cities,
    "-1",
    "EOF\n",
  ].join("\n");
}
