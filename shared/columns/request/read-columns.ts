import { fault, wrongValue } from "./checks.ts";
import type { ColumnSource, Field, GivenEntry } from "./column-source.ts";
import type { Columns } from "./iteration.ts";
import {
  asBound,
  copyIndices,
  copyNumbers,
  type List,
  readList,
  readNumbers,
  readSizedList,
} from "./lists.ts";

export interface ColumnContext {
  /** Those of the minimisation. */
  duals: Float64Array;
  indexBase: number;
  /** -1 turns the costs of a maximisation into those of a minimisation. */
  sign: number;
  /** Whether the duals are a Farkas ray, at which costs do not count. */
  farkas: boolean;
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
    reducedCosts[column] = (context.farkas ? 0 : costs[column]) - price;
    if (!Number.isFinite(reducedCosts[column])) {
      throw fault("overflow", source.pointer(column, "cost"), "overflows as a reduced cost. Scale it down.");
    }
  }
  const values = readField(source, "value", 0);
  const removables = readRemovables(source);
  return {
    offsets,
    rows,
    coefs,
    costs,
    reducedCosts,
    values,
    removables,
    ...readBounds(source),
    ...readFeatures(source.field("features"), (column) => source.pointer(column, "features")),
  };
}

function readBounds(source: ColumnSource): Pick<Columns, "lowers" | "uppers"> {
  const lowers = readField(source, "lower", 0, -Infinity);
  const uppers = readField(source, "upper", Infinity);
  for (let column = 0; column < source.count; column++) {
    const lower = asBound(lowers[column]);
    const upper = asBound(uppers[column]);
    if (lower === Infinity) throw wrongValue(source.pointer(column, "lower"), "below 1e20", lowers[column]);
    if (upper < lower || upper === -Infinity) {
      throw wrongValue(source.pointer(column, "upper"), `at least ${Math.max(lower, -1e19)}`, uppers[column]);
    }
    lowers[column] = lower;
    uppers[column] = upper;
  }
  return { lowers, uppers };
}

function readRemovables(source: ColumnSource): Float64Array {
  const removables = new Float64Array(source.count).fill(Number.NaN);
  const given = source.field("removable") ?? [];
  for (let column = 0; column < given.length; column++) {
    const value = given[column];
    if (typeof value === "boolean" || value === 0 || value === 1) removables[column] = Number(value);
    else if (value != null) throw wrongValue(source.pointer(column, "removable"), "true or false", value);
  }
  return removables;
}

/** Null where a column has no id; null altogether if none has. */
export function readIds(source: ColumnSource): (string | number | null)[] | null {
  const given = source.field("id");
  if (!given) return null;
  return Array.from(given, (id, column) => {
    if (id == null || typeof id === "string") return id ?? null;
    if (typeof id === "number" && Number.isFinite(id)) return id;
    throw wrongValue(source.pointer(column, "id"), "a string or a number", id);
  });
}

/** A field without a fallback is required. `allowed` is the one value that need not be finite. */
function readField(source: ColumnSource, name: Field, fallback?: number, allowed = fallback): Float64Array {
  const given = source.field(name);
  const numbers = new Float64Array(source.count);
  if (!given && fallback !== undefined) return numbers.fill(fallback);
  if (given) copyNumbers(given, numbers, 0);
  for (let column = 0; column < source.count; column++) {
    if (given && (Number.isFinite(numbers[column]) || numbers[column] === allowed)) continue;
    const value = given?.[column];
    if (fallback !== undefined && value == null) numbers[column] = fallback;
    else throw wrongValue(source.pointer(column, name), "a finite number", value);
  }
  return numbers;
}

/** Adds up repeated rows and leaves out zeros, so that equal columns have equal entries. */
function readEntries(source: ColumnSource, context: ColumnContext) {
  const { count, starts, entries } = source;
  const rows = new Int32Array(starts[count]);
  const coefs = new Float64Array(starts[count]).fill(1);
  for (let list = 0; list < entries.length; list++) {
    const given = entries[list];
    copyIndices(given.rows, rows, starts[list]);
    if (given.coefs) copyNumbers(given.coefs, coefs, starts[list]);
  }

  const { indexBase } = context;
  const rowCount = context.duals.length;
  const offsets = new Int32Array(count + 1);
  const lastEntry = new Int32Array(rowCount).fill(-1);
  // Entries are tidied in place: `size` never passes the one being read.
  let size = 0;
  for (let column = 0; column < count; column++) {
    const begin = size;
    let hasZero = false;
    for (let read = starts[column], end = starts[column + 1]; read < end; read++) {
      const row = rows[read] - indexBase;
      const coef = coefs[read];
      if (row < 0 || row >= rowCount) throw wrongRow(source.given(column, "rows", read), context);
      if (!Number.isFinite(coef)) {
        const { pointer, value } = source.given(column, "coefs", read);
        throw wrongValue(pointer, "a finite number", value);
      }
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

export function wrongRow({ pointer, value }: GivenEntry, { duals, indexBase }: ColumnContext): Error {
  if (!Number.isInteger(value)) return wrongValue(pointer, "a whole number", value);
  const range = `there are ${duals.length} duals, numbered from ${indexBase}`;
  return fault("row-out-of-range", pointer, `is row ${value}, but ${range}. Check "duals" and "indexBase".`);
}

export function readFeatures(
  given: List | null,
  pointerOf: (at: number) => string,
): Pick<Columns, "features" | "featureCount"> {
  if (!given || Array.from(given).every((own) => own == null)) {
    return { features: new Float32Array(0), featureCount: 0 };
  }
  const featureCount = readList(given[0], pointerOf(0)).length;
  // Every length is checked before allocating, or one long list would size the whole table.
  const lists = Array.from(given, (own, column) => {
    const pointer = pointerOf(column);
    return readNumbers(readSizedList(own, pointer, featureCount, "as many as the first list"), pointer);
  });
  const features = new Float32Array(given.length * featureCount);
  for (const [column, list] of lists.entries()) features.set(list, column * featureCount);
  return { features, featureCount };
}
