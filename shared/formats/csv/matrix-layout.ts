/** Whether a table's first rows are those of a square matrix, and where its labels are. */
import { lineFault, type ReadContext } from "../reading.ts";
import { looksNumeric } from "./numbers.ts";
import type { Row } from "./rows.ts";

export const NO_ARC = /^(|null|none|nan|na|n\/a|#n\/a|\+?inf|infinity|∞|-|–|—)$/i;

export interface Labels {
  /** Rows start with labels: ones that the header has too, in any order, or ones of their own. */
  left: "matching" | "own" | null;
  /** The header's first cell labels no column. */
  corner: boolean;
}

/** The labels, if this row heads a matrix. `named` says that it could also head a table of known fields. */
export function matrixUnder(
  { cells }: Row,
  sample: Row[],
  named: boolean,
  context: ReadContext,
): Labels | null {
  const next = sample[0]?.cells;
  if (
    !next ||
    cells.length < 2 ||
    2 * next.slice(1).filter(isEntry).length < next.length - 1 + (next.length > 1 ? 1 : 0)
  )
    return null;
  const tops = cells.map(looseLabel);
  const lefts = sample.map((row) => looseLabel(row.cells[0]));
  // R writes no corner cell, so there the first label on top is a row's too.
  const corner = !lefts.includes(tops[0]) || tops.includes(tops[0], 1);
  const labels = new Set(tops.slice(corner ? 1 : 0));
  const known = lefts.filter((label) => label !== "" && labels.has(label)).length;
  const isWide = cells[0] === "" || cells.length > 3;
  // A blank corner, or else labels that all are words, tell a matrix from edges such as "a,1,5".
  const isWhole =
    known === sample.length &&
    known > 1 &&
    known <= labels.size &&
    (isWide || !cells.slice(1).some(looksNumeric));
  if (isWhole) return { left: "matching", corner };
  if (named) return null;
  if (known > 0 && isWide && (!looksNumeric(next[0]) || !isSquare(sample, 0, cells.length, context)))
    return { left: "matching", corner };
  for (const size of [cells.length - 1, cells.length])
    if (size > (cells[0] === "" ? 1 : 2) && isSquare(sample, 1, size, context))
      return { left: "own", corner: size < cells.length };
  const isFull = sample.every((row) => row.cells.length === cells.length);
  const isEven = sample.every((row, at) => row.cells[at] === next[0]);
  const fits = isSquare(sample, 0, cells.length, context) || (isFull && isEven && isBare(sample, context));
  return fits && cells[0] !== "" && !cells.some(looksNumeric) && (cells.length > 3 || isBare(sample, context))
    ? { left: null, corner: false }
    : null;
}

/** A matrix with no words on top. pandas numbers the columns there, and a sheet may label only its rows. */
export function bareMatrix(
  rows: Row[],
  hasHeader: boolean | undefined,
  context: ReadContext,
): { header: Row | null; sample: Row[]; labels: Labels } | null {
  const [top, ...rest] = rows;
  const size = top.cells.length;
  const least = context.shape === "tour" ? 3 : 4;
  const hasCorner =
    size > 3 && rest.length > 0 && rest.every(({ cells }, at) => cells[0] === top.cells[at + 1]);
  const isNumbered = hasCorner && isSquare(rest, 1, size - 1, context);
  const isHollow = isSquare(rows, 0, size, context);
  if (isNumbered && (hasHeader ?? !isHollow))
    return { header: top, sample: rest, labels: { left: "matching", corner: true } };
  if (isNumbered && hasHeader === undefined && !context.named && mayBeLabels(top.cells, rest)) {
    const detail =
      "this row and the first column may be labels or costs. Set header to true if they are labels, or to false if not.";
    throw lineFault(top.line, "ambiguous-format", detail);
  }
  const isDistinct = new Set(top.cells).size === size;
  if ((hasHeader ?? (isDistinct && size >= least && !isHollow)) && isSquare(rest, 0, size, context))
    return { header: top, sample: rest, labels: { left: null, corner: false } };
  if (hasHeader) return null;
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  if (width > 3 && !isHollow && isSquare(rows, 1, width - 1, context))
    return { header: null, sample: rows, labels: { left: "own", corner: false } };
  return isBare(rows, context) ? { header: null, sample: rows, labels: { left: null, corner: false } } : null;
}

/** As R's make.names leaves it: "Old Town" becomes "Old.Town", and "12" becomes "X12". */
export function looseLabel(label: string): string {
  return label
    .replace(/^X(?=\d)/, "")
    .replace(/[^\p{L}\p{N}]/gu, ".")
    .toLowerCase();
}

function isEntry(cell: string): boolean {
  return NO_ARC.test(cell) || looksNumeric(cell);
}

/** Whether the rows, after `skipped` labels, are the first of a square with nothing on its diagonal. One bad cell is let pass, to be named later. */
function isSquare(rows: Row[], skipped: number, size: number, { options, shape }: ReadContext): boolean {
  if (rows.length > size || rows.length < Math.min(size, 4)) return false;
  const isEmpty = (cell = ""): boolean =>
    NO_ARC.test(cell) ||
    /^(0[.,]?0*(e[+-]?\d+)?|-1)$/i.test(cell) ||
    Number(cell) === options.noArc ||
    (/^9{3,}$|^10{4,}$/.test(cell) && size > 3);
  if (!rows.every(({ cells }, row) => isEmpty(cells[row + skipped]) && cells.length <= size + skipped))
    return false;
  if (!rows.some(({ cells }) => cells.length === size + skipped)) return false;
  const bad = rows.flatMap(({ cells }) => cells.slice(skipped).filter((cell) => !isEntry(cell)));
  return bad.length <= (size > (shape === "tour" ? 2 : 3) ? size / 2 : 0);
}

/** Up to three columns may as well be edges, so there the diagonal must be empty, and a graph symmetric. */
function isBare(rows: Row[], context: ReadContext): boolean {
  const size = Math.max(...rows.map(({ cells }) => cells.length));
  if (
    rows.length > size ||
    rows.length < Math.min(size, 4) ||
    rows.some(({ cells }) => cells.length < size - 1)
  )
    return false;
  const isHollow = isSquare(rows, 0, size, context);
  if (context.shape === "tour")
    return isHollow || (size > 4 && rows.every(({ cells }) => cells.length === size && cells.every(isEntry)));
  const isMirrored = ({ cells }: Row, row: number): boolean =>
    cells.every((cell, at) => cell === rows[at].cells[row]);
  return isHollow && (size > 3 || (size === 3 && rows.every(isMirrored)));
}

/** Rising whole numbers are labels if they count up, or if as distances they would make a detour pay. */
function mayBeLabels(top: string[], rest: Row[]): boolean {
  const values = top.slice(1).map(Number);
  if (!values.every((value, at) => Number.isInteger(value) && (at === 0 || value > values[at - 1])))
    return false;
  const isDetour = ({ cells }: Row, row: number): boolean =>
    values.some(
      (value, at) =>
        Number(cells[at + 1]) > value + values[row] + 1 ||
        Number(cells[at + 1]) < Math.abs(value - values[row]) - 1,
    );
  return values[values.length - 1] - values[0] === values.length - 1 || rest.some(isDetour);
}
