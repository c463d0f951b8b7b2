import type { EdgewiseError } from "../../support/errors.ts";
import { enforceLimit, type Limits } from "../../support/limits.ts";
import type { Id, IdTable } from "../ids.ts";
import { isJsonList, isJsonObject, type JsonList } from "../json-text.ts";
import { invalid, LARGEST_NUMBER, quote } from "../reading.ts";

export type Fields = Record<string, unknown>;
type Step = string | number;

/** Optional fields as exports spell them. Taking "Weight" for an extra attribute would change the answer. */
export const optional = {
  id: (item: Fields): unknown => (item.id === undefined ? (item.Id ?? item.ID) : item.id),
  weight: (item: Fields): unknown => (item.weight === undefined ? (item.Weight ?? item.WEIGHT) : item.weight),
};

/** Checks the items of one top-level list. It builds a JSON pointer only when there is a fault. */
export class ListReader {
  readonly length: number;
  private readonly key: string;
  private readonly items: JsonList;
  private position = 0;

  constructor(fields: Fields, key: string, limits: Limits, limit: keyof Limits) {
    const items = fields[key];
    if (!isJsonList(items)) {
      throw invalid("invalid-value", `"${key}" must be a list, but is ${quote(items)}.`, {
        pointer: `/${key}`,
      });
    }
    enforceLimit(limits, limit, items.length);
    this.key = key;
    this.items = items;
    this.length = items.length;
  }

  each(visit: (item: unknown, position: number) => void): void {
    this.position = 0;
    for (const item of this.items) {
      visit(item, this.position);
      this.position++;
    }
  }

  number(value: unknown, step: Step): number {
    if (typeof value === "number" && Math.abs(value) <= LARGEST_NUMBER) return value;
    throw this.expected(
      typeof value === "number" ? `a number of at most ${LARGEST_NUMBER}` : "a number",
      value,
      step,
    );
  }

  /** A weight or cost that must not be negative, and is 1 if left out. */
  amount(value: unknown, step: Step): number {
    const amount = value === undefined ? 1 : this.number(value, step);
    if (amount < 0) throw this.expected("a number of 0 or more", value, step);
    return amount;
  }

  id(value: unknown, step?: Step, innerStep?: Step): Id {
    if (typeof value === "string") return value;
    if (typeof value !== "number")
      throw this.expected("an id (a string or a number)", value, step, innerStep);
    // Beyond this, JSON numbers lose digits, and two ids could become one.
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw this.expected("an id below 2^53 (send larger ones as strings)", value, step, innerStep);
  }

  /** Adds the current item's own id, which is its position if it has none. */
  addId(ids: IdTable, item: unknown): void {
    let id: Id = this.position;
    if (!isJsonObject(item)) id = this.id(item);
    else if (optional.id(item) !== undefined) id = this.id(optional.id(item), "id");
    if (!ids.add(id))
      throw this.fault("duplicate-id", `the id ${quote(id)} is used twice. Give each its own.`);
  }

  expected(what: string, found: unknown, step?: Step, innerStep?: Step): EdgewiseError {
    return this.fault("invalid-value", `expected ${what}, but found ${quote(found)}.`, step, innerStep);
  }

  fault(code: string, detail: string, step?: Step, innerStep?: Step): EdgewiseError {
    const pointer = ["", this.key, this.position, step, innerStep]
      .filter((part) => part !== undefined)
      .join("/");
    return invalid(code, detail, { pointer });
  }
}
