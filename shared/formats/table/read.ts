import type { Reading } from "../reading.ts";
import { isMark, readCoverage } from "./coverage.ts";
import { readEdges } from "./edges.ts";
import { KINDS, kindOf, requireKind } from "./kind.ts";
import { readPlaces } from "./places.ts";
import { readSets } from "./sets.ts";
import type { Cells, Table } from "./table.ts";

/** Reads a table as whatever its fields describe, of what the problem can use. */
export function readTable(table: Table): Reading {
  const { context, header, sample } = table;
  const kinds = KINDS[context.shape];
  const isKnown = kindOf(header, sample, kinds, table.place()) !== null;
  if (context.shape === "sets" && !isKnown && (context.options.setsAre || looksLikeCoverage(sample)))
    return readCoverage(table, true);
  const kind = requireKind(table, kinds);
  if (kind === "sets") return readSets(table);
  return kind === "edges" ? readEdges(table) : readPlaces(table);
}

/** Rows of marks, with at most a label and a cost beside them, and perhaps a row of costs. */
export function looksLikeCoverage(rows: Cells[]): boolean {
  const others = (cells: Cells): number => cells.filter((cell) => !isMark(cell)).length;
  return (
    rows.some((cells) => cells.length - others(cells) >= 2) &&
    rows.filter((cells) => others(cells) > 2).length <= (rows.length > 2 ? 1 : 0)
  );
}
