import {
  fault,
  isList,
  isObject,
  type JsonObject,
  readList,
  readSizedList,
  unknownField,
  wrongLength,
  wrongValue,
} from "./checks.ts";
import { columnSchema, columnTableSchema } from "./schemas.ts";

/** What each field of a single column is called in the table form. */
const TABLE_NAMES = {
  cost: "costs",
  id: "ids",
  reducedCost: "reducedCosts",
  upper: "uppers",
  value: "values",
  features: "features",
} as const;

export type Field = keyof typeof TABLE_NAMES;

/** The caller's columns in either form, their shape checked and their values not yet. */
export interface ColumnSource {
  count: number;
  /** Column c has `starts[c + 1] - starts[c]` entries. */
  starts: Int32Array;
  /** The lists that hold a column's entries, and where they begin there. */
  entries(column: number): { rows: ArrayLike<unknown>; coefs: ArrayLike<unknown> | null; first: number };
  /** One value a column, or null if no column has the field. */
  field(name: Field): ArrayLike<unknown> | null;
  pointer(column: number, name: Field): string;
  entryPointer(column: number, name: "rows" | "coefs", position: number): string;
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
      if (!Object.hasOwn(columnSchema.shape, key)) {
        throw unknownField(`${pointer}/${column}`, key, columnSchema.shape);
      }
      present.add(key);
    }
    const { rows, coefs } = item;
    if (!isList(rows)) throw wrongValue(`${pointer}/${column}/rows`, "a list", rows);
    if (coefs != null && !(isList(coefs) && coefs.length === rows.length)) {
      const place = `${pointer}/${column}/coefs`;
      throw wrongLength(place, readList(coefs, place).length, rows.length, 'one for each of "rows"');
    }
    starts[column + 1] = starts[column] + rows.length;
  }
  const columns = items as (JsonObject & { rows: unknown[]; coefs?: unknown[] })[];
  return {
    count: columns.length,
    starts,
    entries: (column) => ({ rows: columns[column].rows, coefs: columns[column].coefs ?? null, first: 0 }),
    field: (name) => (present.has(name) ? columns.map((column) => column[name]) : null),
    pointer: (column, name) => `${pointer}/${column}/${name}`,
    entryPointer: (column, name, position) => `${pointer}/${column}/${name}/${position}`,
  };
}

function tableSource(table: JsonObject, pointer: string, indexBase: number): ColumnSource {
  const stray = Object.keys(table).find((key) => !Object.hasOwn(columnTableSchema.shape, key));
  if (stray !== undefined) throw unknownField(pointer, stray, columnTableSchema.shape);
  const optional = (name: string, size: number, why: string) =>
    table[name] == null ? null : readSizedList(table[name], `${pointer}/${name}`, size, why);

  const count = readList(table.costs, `${pointer}/costs`).length;
  const rows = readList(table.rows, `${pointer}/rows`);
  const coefs = optional("coefs", rows.length, 'one for each of "rows"');
  const given = readSizedList(table.starts, `${pointer}/starts`, count + 1, 'one more than "costs"');
  const starts = new Int32Array(count + 1);
  for (let column = 0; column <= count; column++) {
    const start = Number.isInteger(given[column]) ? (given[column] as number) - indexBase : -1;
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
    entries: (column) => ({ rows, coefs, first: starts[column] }),
    field: (name) => optional(TABLE_NAMES[name], count, 'one for each of "costs"'),
    pointer: (column, name) => `${pointer}/${TABLE_NAMES[name]}/${column}`,
    entryPointer: (_column, name, position) => `${pointer}/${name}/${position}`,
  };
}
