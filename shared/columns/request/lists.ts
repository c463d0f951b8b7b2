/** Lists of numbers as a request may hold them: JSON arrays, packed bytes or, in process, typed arrays. */
import { fromBase64 } from "./base64.ts";
import { fault, isObject, requireKnownFields, wrongLength, wrongValue } from "./checks.ts";
import { packedSchema } from "./schemas.ts";

const PACKED_TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array, float64: Float64Array };

/** LP solvers write a missing bound as a number of at least this size. */
const INFINITE = 1e20;

export function asBound(value: number): number {
  return Math.abs(value) >= INFINITE ? value * Infinity : value;
}

export type List = ArrayLike<unknown>;

export function isList(value: unknown): value is List {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function readList(value: unknown, pointer: string): List {
  if (isList(value)) return value;
  if (!isObject(value) || !("base64" in value)) throw wrongValue(pointer, "a list", value);
  requireKnownFields(value, pointer, packedSchema.shape);
  const { data: type } = packedSchema.shape.type.safeParse(value.type);
  if (!type)
    throw wrongValue(`${pointer}/type`, `one of ${Object.keys(PACKED_TYPES).join(", ")}`, value.type);
  const bytes = typeof value.base64 === "string" ? fromBase64(value.base64) : null;
  if (!bytes) throw wrongValue(`${pointer}/base64`, "base64 text", value.base64);
  if (bytes.byteLength % PACKED_TYPES[type].BYTES_PER_ELEMENT === 0) return new PACKED_TYPES[type](bytes);
  throw fault(
    "length-mismatch",
    `${pointer}/base64`,
    `has ${bytes.byteLength} bytes, which cuts a ${type} short.`,
  );
}

export function readSizedList(value: unknown, pointer: string, size: number, why: string): List {
  const list = readList(value, pointer);
  if (list.length !== size) throw wrongLength(pointer, list.length, size, why);
  return list;
}

export function readNumbers(list: List, pointer: string): Float64Array {
  const numbers = new Float64Array(list.length);
  copyNumbers(list, numbers, 0);
  for (let at = 0; at < numbers.length; at++) {
    if (!Number.isFinite(numbers[at])) throw wrongValue(`${pointer}/${at}`, "a finite number", list[at]);
  }
  return numbers;
}

/** Writes NaN for whatever is no number. Copying first lets the checks run on one kind of array, at full speed. */
export function copyNumbers(list: List, target: Float64Array, first: number): void {
  if (list instanceof Float64Array || holdsIntegers(list)) target.set(list, first);
  else {
    for (let at = 0; at < list.length; at++) {
      const value = list[at];
      target[first + at] = typeof value === "number" ? value : Number.NaN;
    }
  }
}

/** Writes -1 for whatever is no 32-bit integer. */
export function copyIndices(list: List, target: Int32Array, first: number): void {
  if (holdsIntegers(list)) target.set(list, first);
  else {
    for (let at = 0; at < list.length; at++) {
      const value = list[at];
      target[first + at] = typeof value === "number" && (value | 0) === value ? value : -1;
    }
  }
}

function holdsIntegers(list: List): list is Int8Array | Int16Array | Int32Array {
  return (
    !Array.isArray(list) &&
    (list instanceof Int8Array || list instanceof Int16Array || list instanceof Int32Array)
  );
}
