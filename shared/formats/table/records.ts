import type { FaultPlace } from "../../support/errors.ts";
import { parseDecimal } from "../decimal.ts";
import type { Id } from "../ids.ts";
import type { Fields } from "../json/values.ts";
import { isJsonList, isJsonObject } from "../json-text.ts";
import { LARGEST_NUMBER, quote, type ReadContext } from "../reading.ts";
import { Header } from "./header.ts";
import { type Cells, Table } from "./table.ts";

/** What the items of a list may be, beside objects. */
export interface RecordForm {
  /** For messages, as in 'a point is [x, y] or {"x", "y"}'. */
  shapes: string;
  /** The fields of an item that is a list: the least number of them, and their names. An object may follow. */
  tuple?: [least: number, names: string[]];
  /** The field that any other item is the value of. */
  bare?: string;
  /** Fields by role, where the format fixes them. */
  fixed?: Record<string, string>;
  ownsIds?: boolean;
  textual?: boolean;
  /** `steps` lead from the item at `position` to a value. */
  place(position: number, steps: (string | number)[]): FaultPlace;
}

const SAMPLE_ROWS = 16;
const MOST_FIELDS = 2_000;
/** Objects inside an item give fields such as "location.lat", down to this depth. */
const DEEPEST = 3;

/** Objects as a table. Its fields are those of the first items, and more as a pass finds them. */
export class RecordTable extends Table {
  readonly sample: Cells[] = [];
  readonly textual: boolean;
  readonly ownsIds: boolean;
  private readonly items: Iterable<unknown>;
  private readonly form: RecordForm;
  private readonly columns = new Map<string, number>();
  /** A tuple of up to this length has its values in the order of the columns. */
  private inOrder = 0;
  private readonly cells: unknown[] = [];
  private readonly written: number[] = [];
  private writtenCount = 0;
  private knownFields: number;
  private position = 0;
  private item: unknown;

  constructor(items: Iterable<unknown>, form: RecordForm, context: ReadContext) {
    super(new Header([], context.options, form.fixed), context);
    this.items = items;
    this.form = form;
    this.textual = form.textual ?? false;
    this.ownsIds = form.ownsIds ?? false;
    for (const item of items) {
      this.position = this.sample.length;
      if (this.sample.push([...this.spread(item)]) === SAMPLE_ROWS) break;
    }
    this.position = 0;
    // A field that the caller names may first appear further down.
    const asked = Object.values(context.options.fields ?? {});
    if (asked.some((name) => name !== "none" && !this.columns.has(name))) this.each(() => {});
    this.knownFields = this.columns.size;
  }

  each(visit: (cells: Cells) => void): void {
    const mostCells = 5 * this.context.limits.bodyBytes;
    const least = this.form.tuple?.[0] ?? Infinity;
    this.position = 0;
    for (const item of this.items) {
      this.item = item;
      const isRow =
        Array.isArray(item) &&
        item.length >= least &&
        item.length <= this.inOrder &&
        typeof item[item.length - 1] !== "object";
      visit(isRow ? item : this.spread(item));
      // Checks look at every field of every row, though the item may have few of them.
      if (++this.position * this.columns.size > mostCells)
        throw this.fault(
          "unknown-field",
          `these items have ${this.columns.size} different fields, too many for so long a list. Send fewer.`,
        );
    }
    this.position = 0;
    this.item = undefined;
  }

  number(cells: Cells, column: number, what: string): number {
    const cell = cells[column];
    // Many services write a record's numbers as text. A tuple with text in it is more likely out of order.
    const isText = typeof cell === "string" && !Array.isArray(this.item);
    const value = isText ? parseDecimal(cell.trim()) : cell;
    if (typeof value === "number" && Math.abs(value) <= LARGEST_NUMBER) return value;
    const size = typeof cell === "number" ? ` of at most ${LARGEST_NUMBER}` : "";
    throw this.fault("invalid-value", `expected ${what}${size}, but found ${quote(cell)}.`, column);
  }

  id(cells: Cells, column: number, what: string): Id {
    const cell = cells[column];
    if (isId(cell)) return cell;
    throw this.fault("invalid-value", notAnId(what, cell), column);
  }

  place(column?: number): FaultPlace {
    const { item, form } = this;
    const name = column === undefined ? undefined : this.header.names[column];
    if (name === undefined) return form.place(this.position, []);
    if (isJsonObject(item)) return form.place(this.position, name in item ? [name] : name.split("."));
    if (!form.tuple || !isJsonList(item)) return form.place(this.position, []);
    const at = form.tuple[1].indexOf(name);
    return form.place(this.position, at >= 0 ? [at] : [item.length - 1, name]);
  }

  protected revise(failed: boolean): boolean {
    const grew = this.columns.size > this.knownFields;
    if (grew && failed) this.each(() => {});
    this.knownFields = this.columns.size;
    return grew;
  }

  private spread(item: unknown): Cells {
    while (this.writtenCount > 0) this.cells[this.written[--this.writtenCount]] = undefined;
    const { tuple, bare, shapes } = this.form;
    if (isJsonObject(item)) this.putAll(item, "", 1);
    else if (tuple && isJsonList(item)) {
      const values = item as unknown[];
      const last = values[values.length - 1];
      const length = values.length - (isJsonObject(last) ? 1 : 0);
      if (length < tuple[0] || length > tuple[1].length) throw this.fault("invalid-value", `${shapes}.`);
      for (let at = 0; at < length; at++) this.put(tuple[1][at], values[at]);
      if (isJsonObject(last)) this.putAll(last, "", 1);
    } else if (bare) this.put(bare, item);
    else throw this.fault("invalid-value", `${shapes}, but this is ${quote(item)}.`);
    return this.cells;
  }

  private putAll(object: Fields, prefix: string, depth: number): void {
    for (const key in object) {
      const value = object[key];
      const name = depth === 1 ? key : prefix + key;
      if (depth < DEEPEST && isJsonObject(value)) this.putAll(value, `${name}.`, depth + 1);
      else if (value !== undefined) this.put(name, value);
    }
  }

  private put(name: string, value: unknown): void {
    const column = this.columns.get(name) ?? this.addColumn(name);
    this.cells[column] = value;
    this.written[this.writtenCount++] = column;
  }

  private addColumn(name: string): number {
    if (this.columns.size === MOST_FIELDS)
      throw this.fault("unknown-field", `these items have over ${MOST_FIELDS} different fields. Send fewer.`);
    const column = this.header.add(name);
    this.columns.set(name, column);
    if (column === this.inOrder && name === this.form.tuple?.[1][column]) this.inOrder++;
    return column;
  }
}

/** Beyond 2^53, JSON numbers lose digits, and two ids could become one. */
export function isId(value: unknown): value is Id {
  return (
    typeof value === "string" || (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER)
  );
}

export function notAnId(what: string, value: unknown): string {
  const form =
    typeof value === "number" ? "below 2^53 (send larger ones as strings)" : "(a string or a number)";
  return `expected ${what} ${form}, but found ${quote(value)}.`;
}
