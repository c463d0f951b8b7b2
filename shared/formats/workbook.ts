/** Excel workbooks, for the command line and the playground. The Worker does not import this file. */
import { unzipSync } from "fflate";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/universal";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { invalid, quote } from "./reading.ts";

/** A sheet's XML is several times as long as its CSV. */
const XML_BYTES_PER_BYTE = 2;
const DAY_MS = 86_400_000;
/** Excel stores a time of day, or a duration, as a date just after this one. */
const DAY_ZERO = Date.UTC(1899, 11, 30);

/** One sheet as CSV, so that it is read as any other table. `sheet` is a name, and is needed if several have rows. */
export async function sheetAsCsv(bytes: Uint8Array, limits: Limits, sheet?: string): Promise<string> {
  const sheets = (await openWorkbook(bytes, limits)).filter(({ data }) => data.length > 0);
  const fitting = sheets.filter(
    (found) => sheet === undefined || found.sheet.toLowerCase() === sheet.toLowerCase(),
  );
  if (sheets.length === 0) throw invalid("empty-body", "The workbook has no rows.");
  if (fitting.length !== 1) {
    const names = sheets.slice(0, 20).map((found) => quote(found.sheet));
    throw invalid(
      "ambiguous-sheet",
      `The workbook has the sheets ${names.join(", ")}. Choose one with --sheet.`,
    );
  }
  const rows = fitting[0].data.map((cells) =>
    cells.map((cell) => (cell instanceof Date ? timeOf(cell) : cell)),
  );
  return `${Papa.unparse(rows, { newline: "\n" })}\n`;
}

async function openWorkbook(bytes: Uint8Array, limits: Limits): ReturnType<typeof readWorkbook<number>> {
  const refuse = (): never => {
    throw invalid(
      "wrong-format",
      "This zip archive is no .xlsx workbook, or is damaged. Save the sheet as .xlsx or CSV.",
    );
  };
  let unpacked = 0;
  try {
    unzipSync(bytes, {
      filter({ originalSize }) {
        unpacked += originalSize;
        return false;
      },
    });
  } catch {
    refuse();
  }
  enforceLimit(limits, "bodyBytes", unpacked / XML_BYTES_PER_BYTE);
  return readWorkbook(bytes).catch(refuse);
}

function timeOf(date: Date): string {
  const seconds = Math.round((date.getTime() - DAY_ZERO) / 1000);
  if (seconds * 1000 > 366 * DAY_MS) return date.toISOString().replace(/(T00:00:00)?\.\d+Z$/, "");
  const parts = [
    Math.floor(seconds / 3600),
    Math.floor(seconds / 60) % 60,
    ...(seconds % 60 ? [seconds % 60] : []),
  ];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}
