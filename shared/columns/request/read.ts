import { parseJson } from "../../formats/json-text.ts";
import type { EdgewiseError } from "../../support/errors.ts";
import { enforceLimit, type Limits } from "../../support/limits.ts";
import { scaled } from "../vectors.ts";
import { fault, isObject, type JsonObject, requireKnownFields, wrongValue } from "./checks.ts";
import { columnSource } from "./column-source.ts";
import type { Iteration } from "./iteration.ts";
import { readList, readNumbers, readSizedList } from "./lists.ts";
import { readColumns, readIds } from "./read-columns.ts";
import { type SelectOptions, selectOptionsSchema, selectRequestSchema } from "./schemas.ts";

export interface ColumnsRequest {
  iteration: Iteration;
  options: SelectOptions;
  ids: (string | number | null)[] | null;
}

const ONE_A_ROW = 'one for each of "duals"';
const SENSES = ["<=", "=", ">="];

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

  const givenDuals = readList(body.duals, "/duals");
  const rowCount = givenDuals.length;
  const offered = columnSource(body.candidates, "/candidates", indexBase);
  const held = columnSource(body.master ?? [], "/master", indexBase);
  enforceLimit(limits, "nodes", Math.max(rowCount, offered.count, held.count));
  enforceLimit(limits, "nonZeros", offered.starts[offered.count] + held.starts[held.count]);

  const sign = options.sense === "max" ? -1 : 1;
  const duals = scaled(readNumbers(givenDuals, "/duals"), sign);
  const context = { duals, indexBase, sign };
  const iteration = {
    duals,
    candidates: readColumns(offered, context),
    master: readColumns(held, context),
    rhs: body.rhs == null ? null : readNumbers(readSizedList(body.rhs, "/rhs", rowCount, ONE_A_ROW), "/rhs"),
    senses: body.senses == null ? null : readSenses(body.senses, rowCount),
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

function readSenses(value: unknown, rowCount: number): Int8Array {
  const given = readSizedList(value, "/senses", rowCount, ONE_A_ROW);
  const senses = new Int8Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const position = SENSES.indexOf(given[row] as string);
    if (position < 0) throw wrongValue(`/senses/${row}`, '"=", ">=" or "<="', given[row]);
    senses[row] = position - 1;
  }
  return senses;
}
