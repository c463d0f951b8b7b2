import { EdgewiseError } from "../../support/errors.ts";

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

export function requireKnownFields(value: JsonObject, pointer: string, known: object): void {
  const stray = Object.keys(value).find((key) => !Object.hasOwn(known, key));
  if (stray === undefined) return;
  const escaped = stray.slice(0, 100).replaceAll("~", "~0").replaceAll("/", "~1");
  const names = Object.keys(known).join(", ");
  throw fault("unknown-field", `${pointer}/${escaped}`, `is not a known field. Use one of: ${names}.`);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
