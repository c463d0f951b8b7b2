/** Amounts and lists in a table's cells, whether they come as JSON values or as a planner typed them. */
import { parseDecimal } from "../../../formats/decimal.ts";
import { invalid, quote, textOf } from "../../../formats/reading.ts";
import type { Column } from "../../../formats/table/columns.ts";
import { isId } from "../../../formats/table/records.ts";
import type { EdgewiseError } from "../../../support/errors.ts";

/** Products of two such amounts, summed over a plan, stay far below the price of a broken rule. */
export const LARGEST_AMOUNT = 1e15;
/** The most measures, windows or skills in one cell. */
const LONGEST_LIST = 64;

/** One cell that is not empty. */
export class Cell {
  readonly column: Column;
  readonly row: number;
  readonly value: unknown;

  private constructor(column: Column, row: number) {
    this.column = column;
    this.row = row;
    this.value = column.cells[row];
  }

  static at(column: Column | undefined, row: number): Cell | undefined {
    return column && (column.cells[row] ?? "") !== "" ? new Cell(column, row) : undefined;
  }

  /** `steps` lead on to a part of a JSON list. */
  fault(code: string, detail: string, ...steps: number[]): EdgewiseError {
    const place = this.column.place(this.row);
    const pointer = place.pointer && typeof this.value === "object" && [place.pointer, ...steps].join("/");
    return invalid(code, `${quote(this.column.name)} ${detail}`, pointer ? { pointer } : place);
  }

  /** The cell, or one part of it, as a number of at least 0. */
  amount(part = this.value, ...steps: number[]): number {
    const typed = part === this.value ? this.column.numbers[this.row] : parseDecimal(textOf(part).trim());
    const amount = typeof part === "number" ? part : typeof part === "string" ? typed : Number.NaN;
    if (amount >= 0 && amount <= LARGEST_AMOUNT) return amount;
    throw this.fault(
      "invalid-value",
      `must be a number from 0 to ${LARGEST_AMOUNT}, but is ${quote(part)}.`,
      ...steps,
    );
  }

  whole(): number {
    if (Number.isInteger(this.amount())) return this.amount();
    throw this.fault("invalid-value", `must be a whole number, but is ${quote(this.value)}.`);
  }

  /** One amount, or one for each measure. */
  amounts(): number[] {
    if (!Number.isNaN(this.column.numbers[this.row])) return [this.amount()];
    return this.list().map((part, at) => (part === null ? Infinity : this.amount(part, at)));
  }

  names(longest = LONGEST_LIST): (string | number)[] {
    return this.list(longest).map((part, at) => {
      if (isId(part)) return part;
      throw this.fault("invalid-value", `must hold names or numbers, but holds ${quote(part)}.`, at);
    });
  }

  /** Two tables seldom agree on case. */
  skills(): string[] {
    return this.names().map((name) => String(name).normalize("NFKC").toLowerCase().replace(/\.$/, ""));
  }

  /** A JSON list, the text of one, or text with its parts apart by semicolons, bars or commas. */
  list(longest = LONGEST_LIST): unknown[] {
    const parts = partsOf(this.value);
    if (parts.length <= longest) return parts;
    throw this.fault("invalid-value", `may list at most ${longest} values.`);
  }
}

export function partsOf(value: unknown): unknown[] {
  if (typeof value === "object" && value !== null && Symbol.iterator in value)
    return [...(value as unknown[])];
  if (typeof value !== "string") return [value];
  try {
    if (value.startsWith("[")) return JSON.parse(value.replaceAll("'", '"'));
  } catch {
    // Read as plain text below, and refused there if it is nothing else.
  }
  const parts = value.split(/[;|]/.test(value) ? /[;|]/ : /[,\n]/);
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

/** The amounts of one row: from a cell that lists them, or from a column for each measure. */
export function measuresAt(columns: Column[], row: number, blank: number): number[] {
  if (columns.length === 1) return Cell.at(columns[0], row)?.amounts() ?? [];
  return columns.map((column) => Cell.at(column, row)?.amount() ?? blank);
}
