import { enforceLimit, type Limits } from "../../support/limits.ts";
import type { Id } from "../ids.ts";
import { isJsonList, type JsonList } from "../json-text.ts";
import { invalid, LARGEST_NUMBER, quote, type ReadContext } from "../reading.ts";
import { isId, notAnId, type RecordForm, RecordTable } from "../table/records.ts";

export type Fields = Record<string, unknown>;

/** What the items of our own lists may be. */
export const FORMS = {
  points: { tuple: [2, ["x", "y"]], shapes: 'a point is [x, y], {"id", "x", "y"} or {"id", "lat", "lon"}' },
  edges: {
    tuple: [2, ["source", "target", "weight"]],
    shapes: 'an edge is [u, v], [u, v, weight] or {"source", "target", "weight"}',
  },
  nodes: { tuple: [1, ["id"]], bare: "id", shapes: 'a node is an id or {"id", "weight"}' },
  sets: { bare: "elements", shapes: "a set is a list of elements" },
  records: { shapes: "a record is an object", ownsIds: false },
} satisfies Record<string, Omit<RecordForm, "place">>;

export function pointerTo(...steps: PropertyKey[]): string {
  return steps
    .map((step) => `/${String(step).slice(0, 200).replaceAll("~", "~0").replaceAll("/", "~1")}`)
    .join("");
}

/** A top-level list, within its limit. */
export function listAt(fields: Fields, key: string, limits: Limits, limit: keyof Limits): JsonList {
  const items = fields[key];
  if (!isJsonList(items))
    throw invalid("invalid-value", `"${key}" must be a list, but is ${quote(items)}.`, {
      pointer: `/${key}`,
    });
  enforceLimit(limits, limit, items.length);
  return items;
}

/** `key` is the list's place in the body, or null if it is the body. */
export function jsonTable(
  items: JsonList,
  key: string | null,
  form: Omit<RecordForm, "place">,
  context: ReadContext,
): RecordTable {
  const place: RecordForm["place"] = (position, steps) => ({
    pointer: pointerTo(...(key ? [key] : []), position, ...steps),
  });
  return new RecordTable(items, { ownsIds: true, ...form, place }, context);
}

/** `steps` lead to the value in the body. */
export function idAt(what: string, value: unknown, ...steps: (string | number)[]): Id {
  if (isId(value)) return value;
  throw invalid("invalid-value", notAnId(what, value), { pointer: pointerTo(...steps) });
}

export function numberAt(value: unknown, ...steps: (string | number)[]): number {
  if (typeof value === "number" && Math.abs(value) <= LARGEST_NUMBER) return value;
  const detail = `expected a number of at most ${LARGEST_NUMBER}, but found ${quote(value)}.`;
  throw invalid("invalid-value", detail, { pointer: pointerTo(...steps) });
}
