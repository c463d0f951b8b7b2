import { fault, isObject, type JsonObject, requireKnownFields, wrongLength, wrongValue } from "./checks.ts";
import { copyIndices, isList, type List, readList, readSizedList } from "./lists.ts";
import { columnSchema, columnTableSchema } from "./schemas.ts";

/** What each field of a single column is called in the table form. */
const TABLE_NAMES = {
  cost: "costs",
  id: "ids",
  reducedCost: "reducedCosts",
  lower: "lowers",
  upper: "uppers",
  removable: "removables",
  value: "values",
  features: "features",
} as const;

export type Field = keyof typeof TABLE_NAMES;

/** A row or coefficient as the caller sent it. */
export interface GivenEntry {
  pointer: string;
  value: unknown;
}

/** The caller's columns in either form, their shape checked and their values not yet. */
export interface ColumnSource {
  count: number;
  /** Column c has `starts[c + 1] - starts[c]` entries. */
  starts: Int32Array;
  /** The lists that hold the entries: list i begins at entry `starts[i]`. Absent coefficients are 1. */
  entries: { rows: List; coefs?: List | null }[];
  /** One value a column, or null if no column has the field. */
  field(name: Field): List | null;
  pointer(column: number, name: Field): string;
  given(column: number, name: "rows" | "coefs", entry: number): GivenEntry;
}

export function columnSource(value: unknown, pointer: string, indexBase: number): ColumnSource {
  if (Array.isArray(value)) return listSource(value, pointer);
  if (isObject(value)) return tableSource(value, pointer, indexBase);
  throw wrongValue(pointer, 'a list of columns such as {"cost": 3, "rows": [0, 2]}', value);
}

function listSource(items: unknown[], pointer: string): ColumnSource {
  const starts = new Int32Array(items.length + 1);
  const present = new Set<string>();
  for (let column = 0; column < items.length; column++) {
    const item = items[column];
    if (!isObject(item)) throw wrongValue(`${pointer}/${column}`, 'an object with "cost" and "rows"', item);
    for (const key in item) {
      if (present.has(key)) continue;
      requireKnownFields(item, `${pointer}/${column}`, columnSchema.shape);
      present.add(key);
    }
    const { rows, coefs } = item;
    if (!isList(rows)) throw wrongValue(`${pointer}/${column}/rows`, "a list", rows);
    if (coefs != null && !(isList(coefs) && coefs.length === rows.length)) {
      const place = `${pointer}/${column}/coefs`;
      if (!isList(coefs)) throw wrongValue(place, "a list", coefs);
      throw wrongLength(place, coefs.length, rows.length, 'one for each of "rows"');
    }
    starts[column + 1] = starts[column] + rows.length;
  }
  const columns = items as (JsonObject & { rows: unknown[]; coefs?: unknown[] })[];
  return {
    count: columns.length,
    starts,
    entries: columns,
    field: (name) => (present.has(name) ? columns.map((column) => column[name]) : null),
    pointer: (column, name) => `${pointer}/${column}/${name}`,
    given(column, name, entry) {
      const position = entry - starts[column];
      return {
        pointer: `${pointer}/${column}/${name}/${position}`,
        value: columns[column][name]?.[position],
      };
    },
  };
}

function tableSource(table: JsonObject, pointer: string, indexBase: number): ColumnSource {
  requireKnownFields(table, pointer, columnTableSchema.shape);
  const optional = (name: string, size: number, why: string) =>
    table[name] == null ? null : readSizedList(table[name], `${pointer}/${name}`, size, why);

  const costs = readList(table.costs, `${pointer}/costs`);
  const count = costs.length;
  const rows = readList(table.rows, `${pointer}/rows`);
  const coefs = optional("coefs", rows.length, 'one for each of "rows"');
  const given = readSizedList(table.starts, `${pointer}/starts`, count + 1, 'one more than "costs"');
  const starts = new Int32Array(count + 1);
  copyIndices(given, starts, 0);
  for (let column = 0; column <= count; column++) {
    const start = starts[column] - indexBase;
    const least = column === count ? rows.length : column === 0 ? 0 : starts[column - 1];
    if (start < least || start > (column === 0 ? 0 : rows.length)) {
      const range = `from ${indexBase} to ${rows.length + indexBase}`;
      throw fault("invalid-value", `${pointer}/starts/${column}`, `is out of place: starts rise ${range}.`);
    }
    starts[column] = start;
  }
  return {
    count,
    starts,
    entries: [{ rows, coefs }],
    field: (name) =>
      name === "cost" ? costs : optional(TABLE_NAMES[name], count, 'one for each of "costs"'),
    pointer: (column, name) => `${pointer}/${TABLE_NAMES[name]}/${column}`,
    given: (_column, name, entry) => ({
      pointer: `${pointer}/${name}/${entry}`,
      value: { rows, coefs }[name]?.[entry],
    }),
  };
}
