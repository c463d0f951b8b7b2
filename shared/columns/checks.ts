import { EdgewiseError } from "../support/errors.ts";

export type JsonObject = Record<string, unknown>;

export function fault(code: string, pointer: string, complaint: string): EdgewiseError {
  return new EdgewiseError("invalid", code, `${pointer || "The body"} ${complaint}`, { pointer });
}

function shown(value: unknown): string {
  if (value === undefined) return "missing";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return isObject(value) ? "an object" : String(value);
}

export function wrongValue(pointer: string, expected: string, value: unknown): EdgewiseError {
  return fault("invalid-value", pointer, `must be ${expected}, but is ${shown(value)}.`);
}

export function wrongLength(pointer: string, length: number, wanted: number, why: string): EdgewiseError {
  return fault("length-mismatch", pointer, `has ${length} entries, but needs ${wanted}: ${why}.`);
}

export function unknownField(pointer: string, key: string, known: object): EdgewiseError {
  const escaped = key.slice(0, 100).replaceAll("~", "~0").replaceAll("/", "~1");
  const names = Object.keys(known).join(", ");
  return fault("unknown-field", `${pointer}/${escaped}`, `is not a known field. Use one of: ${names}.`);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isFiniteNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/** Callers in process may hand over typed arrays. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function readList(value: unknown, pointer: string): ArrayLike<unknown> {
  if (!isList(value)) throw wrongValue(pointer, "a list", value);
  return value;
}

export function readSizedList(
  value: unknown,
  pointer: string,
  size: number,
  why: string,
): ArrayLike<unknown> {
  const list = readList(value, pointer);
  if (list.length !== size) throw wrongLength(pointer, list.length, size, why);
  return list;
}

export function readNumbers(list: ArrayLike<unknown>, pointer: string): Float64Array {
  const numbers = new Float64Array(list.length);
  for (let index = 0; index < list.length; index++) {
    const value = list[index];
    if (!isFiniteNumber(value)) throw wrongValue(`${pointer}/${index}`, "a finite number", value);
    numbers[index] = value;
  }
  return numbers;
}
