import type { EdgeData } from "../../graph/instance-data.ts";
import { refusePunctuation } from "../doubts.ts";
import type { IdTable } from "../ids.ts";
import { lineFault, quote, type ReadContext, type Reading, type Recognition } from "../reading.ts";
import { readCoverage } from "../table/coverage.ts";
import { readEdges } from "../table/edges.ts";
import { Header } from "../table/header.ts";
import { fieldsAdvice, KINDS, kindOf, requireKind } from "../table/kind.ts";
import { readTable } from "../table/read.ts";
import { isFieldName } from "../table/roles.ts";
import { refuseLookalikes } from "../table/spellings.ts";
import { findLayout, firstFullRow, type Layout } from "./layout.ts";
import { readMatrixTable } from "./matrix.ts";
import { looksNumeric } from "./numbers.ts";
import { WHITESPACE } from "./rows.ts";
import { CsvTable, numberedNames } from "./table.ts";

/** A header that names its columns or labels names the format too, and so does an option that only a table takes. */
export function recogniseCsv(text: string, context: ReadContext): Recognition {
  const layout = findLayout(text, context);
  if (!layout) return "no";
  const { fields = {}, setsAre, header } = context.options;
  const isAsked = setsAre || header !== undefined || Object.values(fields).some((name) => name !== "none");
  if (layout.header || isAsked || /^"?sep=/i.test(text)) return "named";
  return layout.delimiter === WHITESPACE && layout.kind === "matrix" ? "possible" : "likely";
}

export function readCsv(text: string, context: ReadContext): Reading {
  const layout = findLayout(text, context);
  if (!layout)
    throw lineFault(1, "unknown-columns", "expected a table with cells apart by commas, semicolons or tabs.");
  return readLayout(text, layout, context);
}

export function readLayout(text: string, found: Layout, context: ReadContext): Reading {
  const layout = found.kind === null ? byPosition(text, found, context) : found;
  const table = new CsvTable(text, layout, context);
  const { kind, labels } = layout;
  if (kind === "coverage") return readCoverage(table, layout.header !== null);
  if (labels) {
    for (const column of table.header.free()) table.taken.set(column, "");
    return table.read(() => readMatrixTable(table, labels));
  }
  if (kind !== "edges") return readTable(table);
  const reading = readEdges(table);
  const ends = [table.columnOf("source"), table.columnOf("target")];
  // Columns apart by spaces come from a program, not a spreadsheet.
  if (layout.delimiter !== WHITESPACE)
    refuseLookalikes(reading.ids, context, (id) =>
      table.placeWhere((cells) => ends.some((end) => cells[end] === id)),
    );
  if (!context.named) refuseStrayRows(table, reading.data, reading.ids);
  return reading;
}

/** With no names to go by, two or three columns are a pair and its weight. For a tour they may as well be points. */
function byPosition(text: string, layout: Layout, context: ReadContext): Layout {
  const { header, sample } = layout;
  const { shape, named, options } = context;
  const names = header?.cells ?? numberedNames(sample);
  const kind = kindOf(
    new Header(names, options),
    sample.map(({ cells }) => cells),
    KINDS[shape],
    { line: sample[0]?.line },
  );
  if (kind) return { ...layout, kind };
  const cells = sample[0]?.cells ?? [];
  const mayBePoints = shape === "tour" && (cells.length === 2 || looksNumeric(cells[1] ?? ""));
  const isUnclear = (shape === "sets" || mayBePoints) && !named;
  const isPair = cells.length === 2 || (cells.length === 3 && looksNumeric(cells[2]));
  if (isUnclear || !isPair || Object.keys(options.fields ?? {}).some((role) => role !== "weight"))
    throw unknownColumns(text, layout, context);
  const roles = shape === "sets" ? ["set", "element", "weight"] : ["source", "target", "weight"];
  const fixed = Object.fromEntries(cells.map((_, column) => [roles[column], String(column + 1)]));
  return { ...layout, kind: shape === "sets" ? "sets" : "edges", fixed };
}

function unknownColumns(text: string, layout: Layout, context: ReadContext): Error {
  const { sample } = layout;
  const top = layout.header ?? firstFullRow(sample);
  const kinds = KINDS[context.shape];
  if (top.cells.some(looksNumeric)) {
    const detail = `the table has no header, so it is not clear ${fieldsAdvice(kinds)} A column's number from 1 serves as its name.`;
    return lineFault(top.line, "unknown-columns", detail);
  }
  requireKind(new CsvTable(text, { ...layout, header: top }, context), kinds);
  return lineFault(top.line, "unknown-columns", `it is not clear ${fieldsAdvice(kinds)}`);
}

/** Almost any row can pass for an edge: a header that is not known, or that of a second table. */
function refuseStrayRows(table: CsvTable, { sources, targets }: EdgeData, ids: IdTable): void {
  const { header, sample } = table.layout;
  const isUnsaid = table.context.options.header === undefined;
  if (!header) refusePunctuation(ids, sample[0].line, "csv");
  if (isUnsaid && header?.cells.length === 2 && header.cells.some((cell) => ids.indexOf(cell) >= 0)) {
    const detail =
      "this row may be a header or an edge, as its words are ids below. Set header to true or false.";
    throw lineFault(header.line, "ambiguous-format", detail);
  }
  const returns = (node: number): boolean => sources.includes(node, 1) || targets.includes(node, 1);
  const { cells, line } = sample[0];
  if (isUnsaid && !header && !cells.some(looksNumeric) && !returns(sources[0]) && !returns(targets[0])) {
    const detail = `${quote(cells.join(","))} may be a header or an edge. Name the columns with fields.source and fields.target, or set header to false if it is an edge.`;
    throw lineFault(line, "unknown-columns", detail);
  }
  if (
    !header ||
    !["weight", "Weight", "cost", "Cost", "target", "Target"].some((name) => ids.indexOf(name) >= 0)
  )
    return;
  table.each((row) => {
    if (!row.every(isFieldName)) return;
    const detail =
      'this row looks like the header of a second table. Send one table, or set format to "csv" if it is an edge.';
    throw table.fault("ambiguous-format", detail);
  });
}
