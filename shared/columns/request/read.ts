import { parseJson } from "../../formats/json-text.ts";
import type { EdgewiseError } from "../../support/errors.ts";
import { enforceLimit, type Limits } from "../../support/limits.ts";
import { times } from "../vectors.ts";
import { fault, isObject, type JsonObject, requireKnownFields, wrongValue } from "./checks.ts";
import { columnSource } from "./column-source.ts";
import type { Iteration } from "./iteration.ts";
import { readList, readNumbers } from "./lists.ts";
import { readColumns, readIds } from "./read-columns.ts";
import { readRows } from "./read-rows.ts";
import { type SelectOptions, selectOptionsSchema, selectRequestSchema } from "./schemas.ts";

export interface ColumnsRequest {
  iteration: Iteration;
  options: SelectOptions;
  ids: (string | number | null)[] | null;
}

const EXACT_PRICING_NEEDS = ["convexity", "pricedAt", "rhs", "senses"];

/** Python writes these bare, although JSON has no such numbers. */
const STAND_INS = new Map([
  ["NaN", '"NaN"'],
  ["Infinity", "1e999"],
]);
const STRING_OR_BARE_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|Infinity/g;

/** Parses the text of a request. NaN and infinities get through, for `readRequest` to point at. */
export function parseRequest(text: string, limits: Limits): unknown {
  try {
    return parseJson(text, limits);
  } catch (error) {
    // Mending takes a second copy of the text, for which the largest bodies leave no room.
    const mendable = (error as EdgewiseError).code === "invalid-json" && 2 * text.length <= limits.bodyBytes;
    if (!mendable || !/NaN|Infinity/.test(text)) throw error;
    const mended = text.replace(STRING_OR_BARE_WORD, (word) => STAND_INS.get(word) ?? word);
    return parseJson(mended, limits);
  }
}

/** Checks a parsed body and moves it into typed arrays. An optional field may also be null. */
export function readRequest(body: unknown, limits: Limits): ColumnsRequest {
  if (!isObject(body)) throw wrongValue("", 'a JSON object with "duals" and "candidates"', body);
  requireKnownFields(body, "", selectRequestSchema.shape);
  const options = readOptions(body);
  const { indexBase, tolerance } = options;
  // A ray is priced where it is, and gives no bound.
  const missing =
    options.exactPricing && !options.farkas && EXACT_PRICING_NEEDS.find((name) => body[name] == null);
  if (missing)
    throw fault("invalid-value", `/${missing}`, 'is missing, and "exactPricing" needs it for a true bound.');

  const givenDuals = readList(body.duals, "/duals");
  const rowCount = givenDuals.length;
  const offered = columnSource(body.candidates, "/candidates", indexBase);
  const held = columnSource(body.master ?? [], "/master", indexBase);
  enforceLimit(limits, "nodes", Math.max(rowCount, offered.count, held.count));
  enforceLimit(limits, "masterSize", rowCount + offered.count + held.count);
  enforceLimit(limits, "nonZeros", offered.starts[offered.count] + held.starts[held.count]);

  const sign = options.sense === "max" ? -1 : 1;
  const duals = times(readNumbers(givenDuals, "/duals"), sign);
  const context = { duals, indexBase, sign, farkas: options.farkas };
  const iteration = {
    duals,
    candidates: readColumns(offered, context),
    master: readColumns(held, context),
    ...readRows(body, context),
    tolerance,
  };
  return { iteration, options, ids: readIds(offered) };
}

function readOptions(body: JsonObject): SelectOptions {
  const given = Object.keys(selectOptionsSchema.shape).map((name) => [name, body[name] ?? undefined]);
  const parsed = selectOptionsSchema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw fault("invalid-option", `/${path.join("/")}`, `is not valid. ${message}.`);
}
