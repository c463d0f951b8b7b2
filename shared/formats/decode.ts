import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { invalid, quote } from "./reading.ts";

/** A byte order mark overrules the label. Node 20's own decoder misreads windows-1252, so it is not used. */
export function decodeText(bytes: Uint8Array, label?: string | null): string {
  const encoding = String(label ?? "utf-8");
  if (normalizeEncoding(encoding) !== null) return legacyHookDecode(bytes, encoding);
  const detail = `"encoding" cannot take ${quote(encoding)}: expected a WHATWG label such as "windows-1252" or "shift_jis".`;
  throw invalid("invalid-option", detail);
}

/** An .xlsx workbook is one. */
export function isZip(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte);
}
