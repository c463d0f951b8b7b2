/** Columns in the table form of a request. */
import type { Packed } from "../columns/schemas.ts";
import type { Column } from "./column.ts";

type Sent = Column & { reducedCost?: number; upper?: number; value?: number; features?: number[] };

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
    uppers: field((column) => column.upper, Infinity),
    values: field((column) => column.value, 0),
    features: columns[0]?.features && columns.map((column) => column.features),
  };
}

/** In the narrowest type that holds every number exactly. */
export function pack(numbers: Int32Array | Float64Array): Packed {
  const [type, Bytes] = narrowestType(numbers);
  return { type, base64: Buffer.from(new Bytes(numbers).buffer).toString("base64") };
}

function narrowestType(
  numbers: Int32Array | Float64Array,
): [Packed["type"], new (from: ArrayLike<number>) => { buffer: ArrayBuffer }] {
  let bits = 0;
  for (let at = 0; at < numbers.length; at++) {
    const whole = numbers[at] | 0;
    if (whole !== numbers[at]) return ["float64", Float64Array];
    bits |= whole ^ (whole >> 31);
  }
  if (bits < 1 << 7) return ["int8", Int8Array];
  return bits < 1 << 15 ? ["int16", Int16Array] : ["int32", Int32Array];
}
