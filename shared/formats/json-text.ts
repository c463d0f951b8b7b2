import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { invalid, lineAt, quote } from "./reading.ts";

/** An array, or a long one that is parsed a slice at a time while it is walked. */
export interface JsonList extends Iterable<unknown> {
  readonly length: number;
}

/** Small enough that a parsed slice dies young, and large enough that each call's cost is lost. */
const SLICE_CHARACTERS = 32_768;

const MOST_FIELDS = 100;

/** Roughly what V8 spends on each part of parsed JSON. A key that many objects share is stored once. */
const VALUE_BYTES = 8;
const CONTAINER_BYTES = 48;
const STRING_BYTES = 40;
const NEW_KEY_BYTES = 160;
const SHARED_KEYS = 256;
const LONGEST_SHARED_KEY = 100;
/** Enough for any one slice. */
const LEAST_ALLOWED_BYTES = 64 * SLICE_CHARACTERS;

class SlicedList implements JsonList {
  readonly length: number;
  private readonly text: string;
  /** Positions of the opening bracket, of the commas between slices, and of the closing bracket. */
  private readonly cuts: number[];

  constructor(text: string, cuts: number[], length: number) {
    this.text = text;
    this.cuts = cuts;
    this.length = length;
  }

  *[Symbol.iterator](): Iterator<unknown> {
    const { text, cuts } = this;
    for (let slice = 1; slice < cuts.length; slice++) {
      const start = cuts[slice - 1];
      const items = parse(`[${text.slice(start + 1, cuts[slice])}]`, text, start) as unknown[];
      if (items.length === 0) throw syntaxFault("a list has a stray comma", text, start);
      yield* items;
    }
  }
}

export function isJsonList(value: unknown): value is JsonList {
  return (
    Array.isArray(value) || value instanceof SlicedList || (ArrayBuffer.isView(value) && "length" in value)
  );
}

export function firstOf(list: JsonList): unknown {
  const [first] = list;
  return first;
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isJsonList(value);
}

/**
 * `JSON.parse` within the limits. Parsed JSON takes up to twenty times the room of its text, so long
 * top-level lists under `slicedKeys` come back as a `JsonList` that never holds all of its items.
 */
export function parseJson(text: string, limits: Limits, slicedKeys: readonly string[] = []): unknown {
  const lists = findLongLists(text, limits, slicedKeys);
  if (lists.length === 0) return parse(text, text, 0);
  let rest = "";
  let from = 0;
  for (const { cuts } of lists) {
    rest += text.slice(from, cuts[0] + 1);
    from = cuts[cuts.length - 1];
  }
  if (lists[0].key === null) {
    parse(rest + text.slice(from), text, null);
    return new SlicedList(text, lists[0].cuts, lists[0].length);
  }
  const body = parse(rest + text.slice(from), text, null) as Record<string, unknown>;
  for (const { key, cuts, length } of lists) body[key as string] = new SlicedList(text, cuts, length);
  return body;
}

interface LongList {
  /** Null for a body that is itself a list. */
  key: string | null;
  cuts: number[];
  length: number;
}

/** One pass over the brackets, commas and strings. The rest of the grammar is left to `JSON.parse`. */
function findLongLists(text: string, limits: Limits, slicedKeys: readonly string[]): LongList[] {
  const lists: LongList[] = [];
  const keys = new Set<string>();
  let key = "";
  let list: LongList | null = null;
  let nextCut = 0;
  let depth = 0;
  const listDepth = slicedKeys.length > 0 && /^\s*\[/.test(text) ? 1 : 2;
  let stringStart = 0;
  // What one call of JSON.parse will have to build: the current slice, and all that is in no slice.
  let load = 0;
  let loadOutside = 0;
  const allowed = limits.bodyBytes * (slicedKeys.length > 0 ? 0.5 : 3);
  const keyHashes = new Set<number>();
  let hash = 0;
  let keyRefund = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 44 && code < 58) continue;
    if (code === 44) {
      load += VALUE_BYTES;
      if (list === null || depth !== listDepth) continue;
      list.length++;
      if (at < nextCut) continue;
      enforceLoad(load, allowed, limits);
      load = 0;
      list.cuts.push(at);
      nextCut = at + SLICE_CHARACTERS;
    } else if (code === 91 || code === 123) {
      if (depth === 0 && (keys.size > 0 || lists.length > 0))
        throw syntaxFault(
          "it holds more than one object. Send one at a time, and records as one list, not one a line",
          text,
          at,
        );
      if (++depth > limits.nesting) enforceLimit(limits, "nesting", depth);
      load += CONTAINER_BYTES;
      if (depth !== listDepth || code !== 91 || (depth === 2 && !slicedKeys.includes(key))) continue;
      list = { key: depth === 2 ? key : null, cuts: [at], length: 1 };
      nextCut = at + SLICE_CHARACTERS;
      loadOutside = load;
    } else if (code === 93 || code === 125) {
      if (--depth !== listDepth - 1 || list === null) continue;
      enforceLoad(load, allowed, limits);
      if (list.cuts.push(at) > 2) {
        lists.push(list);
        load = loadOutside;
      }
      list = null;
    } else if (code === 34) {
      stringStart = at;
      load += STRING_BYTES;
      keyRefund = STRING_BYTES;
      for (hash = 0, at++; at < text.length && text.charCodeAt(at) !== 34; at++) {
        hash = (Math.imul(hash, 65_599) + text.charCodeAt(at)) & 0x3fffffff;
        if (text.charCodeAt(at) === 92) at++;
        if (at - stringStart < LONGEST_SHARED_KEY) continue;
        // Its position stands for the hash of a long string, so that it counts as a new key.
        hash = -at;
        at = closingQuote(text, at + 1);
        break;
      }
    } else if (code === 58) {
      load += (keyHashes.has(hash) ? VALUE_BYTES : NEW_KEY_BYTES) - keyRefund;
      keyRefund = 0;
      if (keyHashes.size < SHARED_KEYS) keyHashes.add(hash);
      if (depth !== 1 || listDepth === 1) continue;
      key = String(parse(text.slice(stringStart, at), text, stringStart));
      if (keys.has(key)) throw syntaxFault(`${quote(key)} is given twice`, text, at);
      if (keys.add(key).size > MOST_FIELDS)
        throw invalid(
          "unknown-field",
          `The body has over ${MOST_FIELDS} fields, and no request takes that many.`,
          { pointer: "" },
        );
    }
  }
  if (depth > 0) throw syntaxFault("it ends before its brackets close. Was it cut short?", text, text.length);
  enforceLoad(load, allowed, limits);
  return lists;
}

/** The first quote from `from` on that no backslash escapes, or the text's end. */
function closingQuote(text: string, from: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === 92) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

function enforceLoad(bytes: number, allowed: number, limits: Limits): void {
  if (bytes <= Math.max(allowed, LEAST_ALLOWED_BYTES)) return;
  throw new EdgewiseError(
    "limit",
    "limit-exceeded",
    `The limit "bodyBytes" is ${limits.bodyBytes}, and this JSON has so many small parts that it would take too much memory once parsed. Send less, or raise the limit.`,
  );
}

/** `offset` is where `part` starts in `text`, if it is one piece of it. */
function parse(part: string, text: string, offset: number | null): unknown {
  try {
    return JSON.parse(part);
  } catch (error) {
    const [, reason, position] =
      /^(.*?)(?: in JSON)?(?: at position (\d+).*)?$/s.exec((error as Error).message) ?? [];
    throw syntaxFault(
      reason.replace(/ is not valid JSON$/, "").replace(/[\s\p{Cc}]+/gu, " "),
      text,
      position && offset !== null ? offset + Number(position) : null,
    );
  }
}

function syntaxFault(reason: string, text: string, position: number | null): EdgewiseError {
  const detail = `The body is not valid JSON: ${reason}${reason.endsWith("?") ? "" : "."}`;
  return invalid("invalid-json", detail, position === null ? {} : { line: lineAt(text, position) });
}
