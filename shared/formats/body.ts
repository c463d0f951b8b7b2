import { enforceLimit, type Limits } from "../support/limits.ts";
import { decodeText } from "./decode.ts";
import { exportedKeys, INSTANCE_LISTS, LONG_LISTS, refuseForeign } from "./json/documents.ts";
import type { Fields } from "./json/values.ts";
import { firstOf, isJsonList, isJsonObject, parseJson } from "./json-text.ts";
import { invalid, quote } from "./reading.ts";

/** Bytes or text (JSON or an instance file), or JSON that is already parsed. */
export type Body = Uint8Array | string | object;

/** The text of an instance file, or a JSON object. A body that is a list of records is `{records}`. */
export type Source = string | Fields;

/** A body taken apart. Its instance is not read yet, so that bad options are refused first. */
export interface OpenBody {
  instance: Source;
  /** Every other field, unchecked. */
  options: Fields;
  /** The fields that another program's export has beside its instance. */
  passedOver: string[];
}

const STARTS_AS_JSON = /^\s*(\{\s*("|\}|'|$|\w+\s*:)|\[\s*[[{\]]|(```|\/\/).*[\r\n]\s*\{\s*")/;

/** `optionNames` tell a request's options from the other fields of an export. */
export function openBody(body: Body, limits: Limits, { encoding, optionNames = [] }: Opening = {}): OpenBody {
  if (typeof body !== "string" && !(body instanceof Uint8Array))
    return splitFields(body, limits, optionNames);
  enforceLimit(limits, "bodyBytes", body.length);
  const text = checked(typeof body === "string" ? body : decodeText(body, encoding));
  const oneLine = !/[\r\n]/.test(text) && !/^\s*</.test(text);
  if (STARTS_AS_JSON.test(text) || (oneLine && /^\s*[[{]/.test(text)))
    return splitFields(parseJson(text, limits, LONG_LISTS), limits, optionNames);
  if (oneLine) {
    throw invalid(
      "no-line-breaks",
      "The text has no line break. curl -d strips them, which can change what a file means: use --data-binary @file. If the file really has one line, end it with a line break.",
    );
  }
  return { instance: text, options: {}, passedOver: [] };
}

interface Opening {
  encoding?: string | null;
  optionNames?: string[];
}

function checked(written: string): string {
  // Files that were joined have a byte order mark at each seam.
  const text = written.replace(/^\ufeff/gm, "");
  if (!/\S/.test(text))
    throw invalid("empty-body", "There is nothing to read. Send JSON or the text of an instance file.");
  if (!text.includes("\0")) return text;
  const detail = text.startsWith("PK")
    ? "This is a workbook or another zip archive. The command line and the playground read .xlsx; here, send the sheet as CSV."
    : 'This is not UTF-8 text. If it is UTF-16 with no byte order mark, set encoding to "utf-16le". If it is packed, unpack it.';
  throw invalid("not-utf8", detail);
}

function splitFields(json: unknown, limits: Limits, optionNames: string[]): OpenBody {
  if (isJsonList(json) && isJsonObject(firstOf(json)))
    return { instance: { records: json }, options: {}, passedOver: [] };
  if (!isJsonObject(json)) {
    const detail = `A JSON body is a list of records, or an object such as {"edges": [...]}, {"points": [...]}, {"matrix": [...]} or {"sets": [...]}, not ${isJsonList(json) ? "a list of other values" : quote(json)}.`;
    throw invalid("invalid-value", detail, { pointer: "" });
  }
  const { text } = json;
  const exported = exportedKeys(json, optionNames);
  // A list that is an option too, such as "sites", is one where it is text or stands beside a file.
  const isList = (key: string): boolean =>
    INSTANCE_LISTS.includes(key) &&
    !(optionNames.includes(key) && (text !== undefined || typeof json[key] === "string"));
  const isOption = (key: string): boolean => key !== "text" && !isList(key) && !exported.has(key);
  const options = Object.fromEntries(
    Object.entries(json).filter(([key, value]) => isOption(key) && value !== undefined),
  );
  const passedOver = [...exported].filter(([, isRead]) => !isRead).map(([key]) => key);
  if (text === undefined) {
    refuseForeign(json, optionNames);
    return { instance: json, options, passedOver };
  }
  if (typeof text !== "string")
    throw invalid("invalid-value", `"text" must hold an instance file, but is ${quote(text)}.`, {
      pointer: "/text",
    });
  const list = INSTANCE_LISTS.find((key) => json[key] !== undefined && isList(key));
  if (list) throw invalid("conflicting-fields", `Send "text" or "${list}", not both.`, { pointer: "/text" });
  enforceLimit(limits, "bodyBytes", text.length);
  const file = checked(text);
  if (!STARTS_AS_JSON.test(file)) return { instance: file, options, passedOver };
  // The file in "text" may be a JSON body itself, with options of its own.
  const inner = parseJson(file, limits, LONG_LISTS);
  if (isJsonObject(inner) && inner.text !== undefined)
    throw invalid("invalid-value", 'The JSON in "text" has a "text" of its own.', { pointer: "/text" });
  return withOptions(splitFields(inner, limits, optionNames), options);
}

function withOptions(inner: OpenBody, options: Fields): OpenBody {
  const clash = Object.keys(options).find(
    (key) =>
      Object.hasOwn(inner.options, key) &&
      JSON.stringify(inner.options[key]) !== JSON.stringify(options[key]),
  );
  if (!clash) return { ...inner, options: { ...inner.options, ...options } };
  throw invalid("conflicting-options", `${quote(clash)} has one value in "text" and another beside it.`, {
    pointer: "/text",
  });
}
