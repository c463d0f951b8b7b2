import type { MatrixData } from "../../graph/instance-data.ts";
import { enforceLimit } from "../../support/limits.ts";
import { mirrorTriangle } from "../costs.ts";
import { idsFromLabels, numberedIds } from "../ids.ts";
import { matrixAsNeeded } from "../mirrors.ts";
import { doubt, lineFault, quote, type Reading } from "../reading.ts";
import { SUMMARY_ROW } from "../table/places.ts";
import { type Labels, looseLabel, NO_ARC } from "./matrix-layout.ts";
import { looksNumeric } from "./numbers.ts";
import type { CsvTable } from "./table.ts";

/** A square table from row to column. */
export function readMatrixTable(table: CsvTable, labels: Labels): Reading {
  const { context, header, layout } = table;
  const skipped = labels.left ? 1 : 0;
  // The header's columns that label a place. Others were ignored.
  const corner = layout.header ? Number(labels.corner) : skipped;
  const columns = header.free().filter((column) => column >= corner);
  const tops = layout.header && columns.map((column) => header.names[column]);
  const size = columns.length;
  const width = header.names.length - corner + skipped;
  enforceLimit(context.limits, "matrixSize", size);
  // A text too short for even a triangle gets no matrix: it is read only to find its fault.
  const costs = new Float64Array(size * (size - 1) <= 2 * table.text.length ? size * size : 0).fill(Infinity);
  const rowOf = labels.left === "matching" && tops ? labelFinder(tops) : null;
  const lefts: string[] = [];
  // Where rows are short, they must be a triangle's: else a lost cell would shift costs in silence.
  let shortLine = 0;
  let rows = 0;
  let lastLine = 0;
  table.eachRow(width, (cells, line, written) => {
    const from = rowOf ? rowOf(cells[0]) : rows;
    if (from < 0)
      throw lineFault(line, "unknown-id", `the row ${quote(cells[0])} has no column of that name.`);
    if (from >= size) throw lineFault(line, "not-square", `the matrix has ${size} columns, but more rows.`);
    if (lefts[from] !== undefined)
      throw lineFault(line, "duplicate-id", `the row ${quote(cells[0])} is there twice.`);
    lefts[from] = cells[0];
    rows++;
    lastLine = line;
    if (written < width) shortLine ||= line;
    for (let to = 0; to < size; to++) {
      const column = columns[to] - corner + skipped;
      if (column >= cells.length) break;
      const cell = cells[column];
      const code = cell.charCodeAt(0);
      if (!(code >= 48 && code <= 57) && NO_ARC.test(cell)) continue;
      costs[from * size + to] = table.number(cells, column, "a cost, or an empty cell for no arc");
    }
  });
  if (rows < size) {
    const missing = rowOf ? ` ${quote(tops?.find((_, row) => lefts[row] === undefined))} has none.` : "";
    throw lineFault(lastLine, "not-square", `the matrix has ${size} columns, but ${rows} rows.${missing}`);
  }
  const last = tops?.[size - 1] ?? "";
  if (SUMMARY_ROW.test(last))
    doubt(
      context,
      "summary-row",
      `${quote(last)} looks like a summary and no place. Remove its row and column`,
      { line: lastLine },
    );
  const data: MatrixData = { kind: "matrix", size, costs };
  if (!mirrorTriangle(data, context) && shortLine > 0)
    throw lineFault(
      shortLine,
      "uneven-rows",
      `this row has fewer than ${size} costs. Leave a cell empty for no arc.`,
    );
  // Where the two sides differ, one is the numbering that pandas or R made up.
  const prefersTops =
    labels.left === "own" && lefts.every(looksNumeric) && tops?.some((top) => !/^[VX]?\d+$/i.test(top));
  const names = labels.left && !prefersTops ? lefts : tops;
  const ids = names ? idsFromLabels(names, context) : numberedIds(size, 0);
  return { data: matrixAsNeeded(data, ids, context), ids };
}

/** A row's label may be spelt otherwise on top, where that leaves no doubt. */
function labelFinder(tops: string[]): (label: string) => number {
  const exact = new Map(tops.map((label, column) => [label, column]));
  const loose = new Map<string, number>();
  for (const [column, label] of tops.entries())
    loose.set(looseLabel(label), loose.has(looseLabel(label)) ? -1 : column);
  return (label) => exact.get(label) ?? loose.get(looseLabel(label)) ?? -1;
}
