import { times } from "../vectors.ts";
import { fault, type JsonObject, wrongValue } from "./checks.ts";
import type { Iteration, Sides } from "./iteration.ts";
import { asBound, copyIndices, type List, readList, readNumbers, readSizedList } from "./lists.ts";
import { type ColumnContext, readFeatures, wrongRow } from "./read-columns.ts";

const SIGNS = new Map<unknown, number>([
  ["<=", -1],
  ["=", 0],
  ["range", 0],
  [">=", 1],
]);

/** Everything that a request says about the master's rows, besides their duals. */
export function readRows(
  body: JsonObject,
  context: ColumnContext,
): Pick<Iteration, "sides" | "senses" | "convexity" | "pricedAt" | "rowFeatures"> {
  const perRow = (name: string): List | null =>
    body[name] == null
      ? null
      : readSizedList(body[name], `/${name}`, context.duals.length, 'one for each of "duals"');
  const [rhs, words, rhsUpper, pricedAt] = ["rhs", "senses", "rhsUpper", "pricedAt"].map(perRow);
  const senses = words && readSenses(words);
  return {
    senses,
    rowFeatures: readFeatures(perRow("rowFeatures"), (row) => `/rowFeatures/${row}`),
    sides: rhs && readSides(readNumbers(rhs, "/rhs"), words ?? [], rhsUpper),
    convexity: body.convexity == null ? null : readConvexity(readList(body.convexity, "/convexity"), context),
    pricedAt: pricedAt && times(readNumbers(pricedAt, "/pricedAt"), context.sign),
  };
}

function readSenses(words: List): Int8Array {
  const senses = new Int8Array(words.length);
  for (let row = 0; row < words.length; row++) {
    const sign = SIGNS.get(words[row]);
    if (sign === undefined) throw wrongValue(`/senses/${row}`, '"=", ">=", "<=" or "range"', words[row]);
    senses[row] = sign;
  }
  return senses;
}

function readSides(rhs: Float64Array, words: List, rhsUpper: List | null): Sides {
  const lower = rhs.slice();
  const upper = rhs.slice();
  for (let row = 0; row < words.length; row++) {
    if (words[row] === "=") continue;
    const most = words[row] === "range" ? rhsUpper?.[row] : words[row] === "<=" ? rhs[row] : Infinity;
    if (typeof most !== "number" || !(most >= rhs[row])) {
      throw wrongValue(`/rhsUpper/${row}`, `the upper side of this "range" row, at least ${rhs[row]}`, most);
    }
    lower[row] = words[row] === "<=" ? -Infinity : asBound(rhs[row]);
    upper[row] = asBound(most);
  }
  return { lower, upper };
}

function readConvexity(given: List, context: ColumnContext): Int32Array {
  const rows = new Int32Array(given.length);
  copyIndices(given, rows, 0);
  const named = new Uint8Array(context.duals.length);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] - context.indexBase;
    if (row < 0 || row >= named.length)
      throw wrongRow({ pointer: `/convexity/${at}`, value: given[at] }, context);
    if (named[row]++)
      throw fault("invalid-value", `/convexity/${at}`, `names row ${given[at]} a second time.`);
    rows[at] = row;
  }
  return rows;
}
