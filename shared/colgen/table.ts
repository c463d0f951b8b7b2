/** Columns in the table form of a request. */
import type { Column } from "./column.ts";

type Sent = Column & { reducedCost?: number; value?: number; features?: number[] };

/** The rows of all columns end to end: column c has `rows[offsets[c]]` up to `offsets[c + 1]`. */
export function joinedRows(columns: Column[]): { offsets: Int32Array; rows: Int32Array } {
  const offsets = new Int32Array(columns.length + 1);
  for (let at = 0; at < columns.length; at++) offsets[at + 1] = offsets[at] + columns[at].rows.length;
  const rows = new Int32Array(offsets[columns.length]);
  for (let column = 0, size = 0; column < columns.length; column++) {
    const own = columns[column].rows;
    for (let at = 0; at < own.length; at++) rows[size++] = own[at];
  }
  return { offsets, rows };
}

/** `encode` gives each list of numbers its form in the request. */
export function toTable<List>(columns: Sent[], encode: (numbers: Int32Array | Float64Array) => List) {
  const { offsets, rows } = joinedRows(columns);
  const field = (read: (column: Sent) => number | undefined, fallback: number) => {
    if (columns.every((column) => read(column) === undefined)) return undefined;
    return encode(new Float64Array(columns.map((column) => read(column) ?? fallback)));
  };
  let coefs: Float64Array | undefined;
  for (let column = 0; column < columns.length; column++) {
    const own = columns[column].coefs;
    if (!own) continue;
    coefs ??= new Float64Array(rows.length).fill(1);
    for (let at = 0; at < own.length; at++) coefs[offsets[column] + at] = own[at];
  }
  return {
    costs: encode(new Float64Array(columns.map((column) => column.cost))),
    starts: encode(offsets),
    rows: encode(rows),
    coefs: coefs && encode(coefs),
    reducedCosts: field((column) => column.reducedCost, Number.NaN),
    lowers: field((column) => column.lower, 0),
    uppers: field((column) => column.upper, Infinity),
    values: field((column) => column.value, 0),
    features: columns[0]?.features && columns.map((column) => column.features),
  };
}
