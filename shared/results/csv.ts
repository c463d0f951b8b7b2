import Papa from "papaparse";
import type { Cell } from "../problems/contract.ts";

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

/** Outside the ids, a time of day is meant to become one. */
const TIME_OF_DAY = /^\d\d:\d\d(:\d\d)?$/;

/** Text stays text in a spreadsheet: where it would not, it gets a leading apostrophe. */
export function toCsv(columns: string[], rows: Cell[][]): string {
  const guarded = (cell: Cell, at: number): Cell =>
    typeof cell === "string" &&
    CHANGED_BY_SPREADSHEETS.test(cell) &&
    (columns[at] === "id" || !TIME_OF_DAY.test(cell))
      ? `'${cell}`
      : cell;
  const csv = Papa.unparse(
    [columns, ...rows].map((cells) => cells.map(guarded)),
    {
      // Where the list separator is a semicolon, an unquoted one would start a new cell.
      quotes: (cell) => typeof cell === "string" && /^$|^'|[;\t]/.test(cell),
      newline: "\n",
    },
  );
  // Excel takes a file without a byte order mark for its local code page.
  return `${/\P{ASCII}/u.test(csv) ? "\ufeff" : ""}${csv}\n`;
}
