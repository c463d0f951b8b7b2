import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { decodeText } from "../../../shared/formats/decode.ts";
import { invalid, quote } from "../../../shared/formats/reading.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";

const TABLES = [
  "calendar",
  "calendar_dates",
  "frequencies",
  "routes",
  "stop_times",
  "stops",
  "trips",
] as const;
type TableName = (typeof TABLES)[number];

/** Below the longest string that Node can hold. */
const MAX_TABLE_BYTES = 500_000_000;

export interface FeedRow {
  /** Trimmed, and "" where the column is absent. */
  get(column: string): string;
  /** The fault of finding this row's value where `what` belongs. */
  expected(column: string, what: string): EdgewiseError;
}

/** The tables of a GTFS feed that scheduling needs. */
export class Feed {
  private readonly files = new Map<TableName, Uint8Array>();

  /** `path` is a zip archive or a folder. */
  constructor(path: string) {
    if (statSync(path).isDirectory()) {
      for (const file of readdirSync(path)) {
        const table = tableOf(file, () => statSync(join(path, file)).size);
        if (table) this.files.set(table, readFileSync(join(path, file)));
      }
      return;
    }
    for (const [file, bytes] of Object.entries(unzipTables(readFileSync(path)))) {
      const table = tableOf(file, () => bytes.length) as TableName;
      if (this.files.has(table))
        throw invalid("ambiguous-feed", `The archive holds ${table}.txt twice. Give one feed.`);
      this.files.set(table, bytes);
    }
  }

  has(table: TableName): boolean {
    return this.files.has(table);
  }

  /** Visits the rows one at a time, so that the largest table is never held as objects. */
  each(table: TableName, required: string[], visit: (row: FeedRow) => void): void {
    const bytes = this.files.get(table);
    if (!bytes) throw invalid("missing-table", `The GTFS feed has no ${table}.txt.`);
    let header: string[] | undefined;
    let line = 0;
    const fault = (code: string, detail: string): EdgewiseError =>
      invalid(code, `In ${table}.txt, row ${line}: ${detail}`);
    // Feeds that tools have appended to mix their line ends, and the parser takes only one kind.
    const text = decodeText(bytes).replace(/\r\n?/g, "\n");
    // No column name holds one of these, so the first is the one that a spreadsheet chose.
    const delimiter = /[,;\t]/.exec(text)?.[0] ?? ",";
    Papa.parse<string[]>(escapeBareQuotes(text, delimiter), {
      delimiter,
      newline: "\n",
      step({ data }) {
        line++;
        if (data.every((cell) => cell.trim() === "")) return;
        if (header) {
          const columns = header;
          if (data.slice(columns.length).some((cell) => cell.trim() !== "")) {
            throw fault("invalid-csv", "it has more values than the header. Quote values that hold a comma.");
          }
          const get = (column: string): string => data[columns.indexOf(column)]?.trim() ?? "";
          const expected = (column: string, what: string): EdgewiseError =>
            fault("invalid-value", `expected ${what} in ${column}, but found ${quote(get(column))}.`);
          return visit({ get, expected });
        }
        const names = data.map((name) => name.trim().toLowerCase());
        const missing = required.find((column) => !names.includes(column));
        if (missing)
          throw fault(
            "missing-column",
            `no column ${missing}. GTFS tables are UTF-8 and start with their header.`,
          );
        header = names;
      },
    });
  }
}

/** Feeds hold names such as `"Old" Mill` unescaped. The parser would read on into the following rows. */
function escapeBareQuotes(text: string, delimiter: string): string {
  const wellFormed = `"[^"]*(?:""[^"]*)*" *(?![^${delimiter}\\n])`;
  const quotedCell = new RegExp(`(?<![^${delimiter}\\n])(?:${wellFormed}|("[^${delimiter}\\n]*))`, "g");
  return text.replace(quotedCell, (cell, bare?: string) => (bare ? `"${bare.replaceAll('"', '""')}"` : cell));
}

function tableOf(file: string, size: () => number): TableName | undefined {
  const table = TABLES.find((name) => basename(file).toLowerCase() === `${name}.txt`);
  if (table && size() > MAX_TABLE_BYTES) {
    throw new EdgewiseError(
      "limit",
      "limit-exceeded",
      `${table}.txt is over ${MAX_TABLE_BYTES} bytes. Cut the feed down first.`,
    );
  }
  return table;
}

function unzipTables(archive: Uint8Array): Record<string, Uint8Array> {
  try {
    return unzipSync(archive, {
      filter: (file) => tableOf(file.name, () => file.originalSize) !== undefined,
    });
  } catch (error) {
    if (error instanceof EdgewiseError) throw error;
    throw invalid(
      "not-gtfs",
      `Expected a GTFS feed as a zip archive or a folder (${(error as Error).message}).`,
    );
  }
}
