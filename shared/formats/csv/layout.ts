import { lineFault, type ReadContext } from "../reading.ts";
import { parsePosition } from "../table/coordinates.ts";
import { isMark } from "../table/coverage.ts";
import { Header, isColumnNumber } from "../table/header.ts";
import { KINDS, kindOf, type TableKind } from "../table/kind.ts";
import { looksLikeCoverage } from "../table/read.ts";
import { bareMatrix, type Labels, matrixUnder } from "./matrix-layout.ts";
import { looksNumeric } from "./numbers.ts";
import { peekTables } from "./peek.ts";
import { isComment, type Row, WHITESPACE } from "./rows.ts";

/** How a table is laid out, judged by its first rows. */
export interface Layout {
  delimiter: string;
  /** Null if neither its header nor its shape tells. */
  kind: TableKind | "matrix" | "coverage" | null;
  header: Row | null;
  /** The first rows of data. */
  sample: Row[];
  /** A matrix's. */
  labels?: Labels;
  /** Fields by role, where it is their place and not their name that tells. */
  fixed?: Record<string, string>;
}

/** Wider headers are a matrix's labels, and are not searched for names. */
const MOST_NAMED_COLUMNS = 1_000;

const FIRST_END = /^(u|(node|vertex|id)[ _]?[1a])$/i;
const SECOND_END = /^(v|(node|vertex|id)[ _]?[2b])$/i;

/** Null for text that is no table, or is one only as an edge list is. */
export function findLayout(text: string, context: ReadContext): Layout | null {
  const tables = peekTables(text);
  const { header, fields = {}, setsAre, comments } = context.options;
  const hasHeader = header ?? (Object.values(fields).some(isColumnNumber) ? false : undefined);
  for (const { delimiter, rows } of hasHeader === false ? [] : tables) {
    const layout = findHeader(rows, delimiter, text[0] === '"', context);
    if (layout) return layout;
  }
  for (const { delimiter, rows, stated } of tables) {
    const data = rows.filter(({ cells }) => !isComment(cells) || (comments === false && cells.length > 1));
    const sample = data.filter(({ cells }) => cells.length > 1);
    if (sample.length <= data.length / 2) continue;
    const cells = sample.map((row) => row.cells);
    if (
      context.shape === "sets" &&
      (setsAre ||
        (cells[0].length > 2 &&
          looksLikeCoverage(cells.slice(1)) &&
          (delimiter !== WHITESPACE ||
            cells.every((row) => row.length === cells[0].length && row.slice(1).every(isMark)))))
    ) {
      const isHeader =
        hasHeader ?? (!cells[0].slice(1).every(isMark) || (cells[0][0] === "" && !isMark(cells[1]?.[0])));
      const top = isHeader ? sample[0] : null;
      return {
        delimiter,
        kind: "coverage",
        header: top,
        sample: data.filter(({ line }) => line > (top?.line ?? sample[0].line - 1)),
      };
    }
    const matrix = context.shape !== "sets" && bareMatrix(sample, hasHeader, context);
    if (matrix) return { delimiter, kind: "matrix", ...matrix };
    const isTable = context.named || stated || hasHeader !== undefined || startsWithNames(sample);
    if (!isTable && isEdgeList(text, delimiter, sample)) continue;
    if (!hasHeader) return { delimiter, kind: null, header: null, sample: data };
    const top = firstFullRow(sample);
    return { delimiter, kind: null, header: top, sample: data.filter(({ line }) => line > top.line) };
  }
  return null;
}

/** Titles above a table are narrower than it is. */
export function firstFullRow(rows: Row[]): Row {
  return rows.find(({ cells }) => cells.length >= rows[rows.length - 1].cells.length) ?? rows[0];
}

/** Whether a row of three or more words stands above rows with numbers. */
function startsWithNames(rows: Row[]): boolean {
  const top = firstFullRow(rows);
  const next = rows[rows.indexOf(top) + 1]?.cells;
  return (
    top.cells.length > 2 &&
    !top.cells.some(looksNumeric) &&
    next?.length === top.cells.length &&
    next.some(looksNumeric)
  );
}

function findHeader(rows: Row[], delimiter: string, isQuoted: boolean, context: ReadContext): Layout | null {
  const spaced = delimiter === WHITESPACE;
  for (const [position, row] of rows.entries()) {
    const commented = isComment(row.cells);
    // Of a block of remarks, only the last can name the columns.
    if (commented && position + 1 < rows.length && isComment(rows[position + 1].cells)) continue;
    const sample = rows.slice(position + 1).filter(({ cells }) => !isComment(cells));
    let header = spaced && commented ? { ...row, cells: row.cells.slice(1) } : row;
    // R's write.table quotes its names, numbers the rows, and writes no name above those numbers.
    const isNumbered = ({ cells }: Row, at: number): boolean =>
      cells.length === row.cells.length + 1 && cells[0] === String(at + 1);
    if (isQuoted && sample.length > 1 && sample.every(isNumbered))
      header = { ...row, cells: ["", ...row.cells] };
    if (header.cells.length === 0 || looksNumeric(header.cells[0])) continue;
    const { kind, fixed } = namedKind(header, rows.slice(0, position), sample, context);
    const labels = context.shape !== "sets" && matrixUnder(header, sample, kind !== null, context);
    if (labels && !isRemarkAbove(row.cells, sample))
      return { delimiter, kind: "matrix", header, sample, labels };
    if (kind === null) continue;
    // A title or a remark may hold the words "from" and "to", so it must also be as wide as the rows.
    const remark = commented || /^[#%]./.test(row.cells[0]);
    const width = sample[0]?.cells.length ?? header.cells.length;
    if ((spaced || remark) && width !== header.cells.length) continue;
    if (kind === "position" && width > header.cells.length) continue;
    if (kind === "edges" && remark && (spaced || delimiter === "\t")) continue;
    if (kind === "edges" && !context.named && !context.options.header)
      refuseEdgeAbove(rows[position - 1], header);
    return { delimiter, kind, header, sample, fixed };
  }
  return null;
}

function namedKind(
  { cells, line }: Row,
  above: Row[],
  sample: Row[],
  context: ReadContext,
): Pick<Layout, "kind" | "fixed"> {
  // A year may name a column, but a row of data has other numbers too.
  const isData = (cell: string): boolean =>
    (looksNumeric(cell) && !/^(19|20)\d\d$/.test(cell)) || parsePosition(cell, true) !== null;
  if (cells.length > MOST_NAMED_COLUMNS || cells.some(isData)) return { kind: null };
  const rows = sample.map((row) => row.cells);
  const kind = kindOf(new Header(cells, context.options), rows, KINDS[context.shape], { line });
  // "u,v" or "node_1,node_2" above numbers is a header. Above words, it may as well be an edge.
  const ends = [FIRST_END, SECOND_END].map((name) => cells.findIndex((cell) => name.test(cell)));
  const isNumbered = (row: Row): boolean => ends.every((end) => looksNumeric(row.cells[end] ?? ""));
  const isPair =
    context.shape !== "sets" && sample.length > 0 && sample.every(isNumbered) && !above.some(isNumbered);
  return kind === null && isPair
    ? { kind: "edges", fixed: { source: cells[ends[0]], target: cells[ends[1]] } }
    : { kind };
}

/** An edge list may have nodes called "src" and "dst": the rows above such an edge are no title. */
function refuseEdgeAbove(above: Row | undefined, header: Row): void {
  if (above?.line !== header.line - 1 || isComment(above.cells)) return;
  if (above.cells.length !== 2 || header.cells.length !== 2) return;
  throw lineFault(
    above.line,
    "ambiguous-format",
    `this row may be a title or an edge, as line ${header.line} looks like a header. Set format to "csv" to skip it, or to "edgelist".`,
  );
}

/** Whether the faster edge list reader finds the same fields, or the commas are decimal marks. */
function isEdgeList(text: string, delimiter: string, sample: Row[]): boolean {
  if (delimiter === WHITESPACE) return true;
  if (delimiter === "\t") return !/^[^#%\s][^\r\n ]*[^\s] +\S/m.test(text);
  return sample.every(({ cells }) => cells.length === 2 && /^\S+\s+\S+\s+-?\d+$/.test(cells[0]));
}

/** The counts in a remark such as "# Nodes: 4 Edges: 5" may pass for labels, but no square lies below them. */
function isRemarkAbove(cells: string[], sample: Row[]): boolean {
  if (!/^[#%]/.test(cells[0]) || !cells.some(looksNumeric)) return false;
  const isLabelled = sample.every(
    (row, at) => row.cells[0] === cells[at + 1] && row.cells.length <= cells.length,
  );
  return !isLabelled || sample.every((row) => row.cells.length < cells.length);
}
