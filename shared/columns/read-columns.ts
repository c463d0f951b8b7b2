import { fault, isFiniteNumber, readList, readNumbers, readSizedList, wrongValue } from "./checks.ts";
import type { ColumnSource, Field } from "./column-source.ts";
import type { Columns } from "./iteration.ts";

export interface ColumnContext {
  /** Those of the minimisation. */
  duals: Float64Array;
  indexBase: number;
  /** -1 turns the costs of a maximisation into those of a minimisation. */
  sign: number;
}

export function readColumns(source: ColumnSource, context: ColumnContext): Columns {
  const { offsets, rows, coefs } = readEntries(source, context);
  const costs = readField(source, "cost");
  const reducedCosts = readField(source, "reducedCost", Number.NaN);
  for (let column = 0; column < source.count; column++) {
    costs[column] *= context.sign;
    reducedCosts[column] *= context.sign;
    if (!Number.isNaN(reducedCosts[column])) continue;
    let price = 0;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      price += coefs[entry] * context.duals[rows[entry]];
    }
    reducedCosts[column] = costs[column] - price;
    if (!Number.isFinite(reducedCosts[column])) {
      throw fault("overflow", source.pointer(column, "cost"), "overflows as a reduced cost. Scale it down.");
    }
  }
  const uppers = readField(source, "upper", Number.POSITIVE_INFINITY);
  const negative = uppers.findIndex((upper) => upper < 0);
  if (negative >= 0) throw wrongValue(source.pointer(negative, "upper"), "at least 0", uppers[negative]);
  const values = readField(source, "value", 0);
  return { offsets, rows, coefs, costs, reducedCosts, values, uppers, ...readFeatures(source) };
}

/** Null where a column has no id; null altogether if none has. */
export function readIds(source: ColumnSource): (string | number | null)[] | null {
  const given = source.field("id");
  if (!given) return null;
  return Array.from(given, (id, column) => {
    if (id == null || typeof id === "string" || isFiniteNumber(id)) return id ?? null;
    throw wrongValue(source.pointer(column, "id"), "a string or a number", id);
  });
}

/** A field without a fallback is required. */
function readField(source: ColumnSource, name: Field, fallback?: number): Float64Array {
  const given = source.field(name);
  const numbers = new Float64Array(source.count);
  if (!given && fallback !== undefined) return numbers.fill(fallback);
  for (let column = 0; column < source.count; column++) {
    const value = given?.[column];
    if (isFiniteNumber(value)) numbers[column] = value;
    else if (fallback !== undefined && (value == null || value === fallback)) numbers[column] = fallback;
    else throw wrongValue(source.pointer(column, name), "a finite number", value);
  }
  return numbers;
}

/** Adds up repeated rows and leaves out zeros, so that equal columns have equal entries. */
function readEntries(source: ColumnSource, { duals, indexBase }: ColumnContext) {
  const { count, starts } = source;
  const offsets = new Int32Array(count + 1);
  const rows = new Int32Array(starts[count]);
  const coefs = new Float64Array(starts[count]);
  const lastEntry = new Int32Array(duals.length).fill(-1);
  let size = 0;
  for (let column = 0; column < count; column++) {
    const given = source.entries(column);
    const begin = size;
    const end = given.first + starts[column + 1] - starts[column];
    let hasZero = false;
    for (let position = given.first; position < end; position++) {
      const index = given.rows[position];
      if (typeof index !== "number" || (index | 0) !== index || (index - indexBase) >>> 0 >= duals.length) {
        throw wrongRow(source.entryPointer(column, "rows", position), index, duals.length, indexBase);
      }
      const coef = given.coefs ? given.coefs[position] : 1;
      if (!isFiniteNumber(coef)) {
        throw wrongValue(source.entryPointer(column, "coefs", position), "a finite number", coef);
      }
      const row = index - indexBase;
      let entry = lastEntry[row];
      if (entry < begin) {
        entry = size++;
        lastEntry[row] = entry;
        rows[entry] = row;
        coefs[entry] = coef;
      } else coefs[entry] += coef;
      if (coefs[entry] === 0) hasZero = true;
    }
    if (hasZero) {
      const filled = size;
      size = begin;
      for (let entry = begin; entry < filled; entry++) {
        lastEntry[rows[entry]] = -1;
        if (coefs[entry] === 0) continue;
        rows[size] = rows[entry];
        coefs[size++] = coefs[entry];
      }
    }
    offsets[column + 1] = size;
  }
  return { offsets, rows: rows.subarray(0, size), coefs: coefs.subarray(0, size) };
}

function wrongRow(pointer: string, index: unknown, rowCount: number, indexBase: number): Error {
  if (!Number.isInteger(index)) return wrongValue(pointer, "a whole number", index);
  const range = `there are ${rowCount} duals, numbered from ${indexBase}`;
  return fault("row-out-of-range", pointer, `is row ${index}, but ${range}. Check "duals" and "indexBase".`);
}

function readFeatures(source: ColumnSource): Pick<Columns, "features" | "featureCount"> {
  const given = source.field("features");
  if (!given || Array.from(given).every((own) => own == null)) {
    return { features: new Float32Array(0), featureCount: 0 };
  }
  const featureCount = readList(given[0], source.pointer(0, "features")).length;
  // Every length is checked before allocating, or one long list would size the whole table.
  const lists = Array.from(given, (own, column) => {
    const pointer = source.pointer(column, "features");
    return readNumbers(readSizedList(own, pointer, featureCount, "as many as the first column"), pointer);
  });
  const features = new Float32Array(source.count * featureCount);
  for (const [column, list] of lists.entries()) features.set(list, column * featureCount);
  return { features, featureCount };
}
