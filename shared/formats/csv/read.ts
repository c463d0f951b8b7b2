import { lineFault, type ReadContext, type Reading, type Recognition } from "../reading.ts";
import { findLayout, type Layout } from "./layout.ts";
import { readMatrixTable } from "./matrix.ts";
import { CellNumbers } from "./numbers.ts";
import { readPairTable } from "./pairs.ts";
import { readPointTable } from "./points.ts";
import type { Table } from "./table.ts";

/** A header that names its columns or labels names the format too. */
export function recogniseCsv(text: string, context: ReadContext): Recognition {
  const layout = findLayout(text, context);
  if (!layout) return "no";
  return layout.header ? "named" : "possible";
}

export function readCsv(text: string, context: ReadContext): Reading {
  const layout = findLayout(text, context);
  if (!layout)
    throw lineFault(1, "unknown-columns", "expected a table with cells apart by commas, semicolons or tabs.");
  return readLayout(text, layout, context);
}

export function readLayout(text: string, layout: Layout, context: ReadContext): Reading {
  if (layout.header && layout.sample.length === 0) {
    throw lineFault(layout.header.line, "empty-body", "the table has this header, but no rows.");
  }
  const numbers = new CellNumbers(layout.delimiter);
  const reading = readTable({ ...layout, text, numbers, context });
  const corrected = numbers.correction();
  return corrected ? readTable({ ...layout, text, numbers: corrected, context }) : reading;
}

function readTable(table: Table): Reading {
  if (table.kind === "matrix") return readMatrixTable(table);
  const hasPoints = table.kind === "degrees" || table.kind === "plane";
  return hasPoints && table.header ? readPointTable(table, table.header) : readPairTable(table);
}
