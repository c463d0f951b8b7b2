import { parseDecimal } from "../formats/decimal.ts";
import type { ReadInstance } from "../formats/read-instance.ts";
import type { Cell, ResultTable } from "../problems/contract.ts";
import type { AnyProblem } from "../problems/problem.ts";

/** A number that a spreadsheet shows as it was written, unlike a postcode such as 01234 or a long phone number. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,10})(\.\d{0,7}[1-9])?$/;
/** In these roles, a cell was read as a number. */
const NUMERIC_ROLES = ["lat", "lon", "x", "y", "z", "weight"];

/** The problem's own table, with the caller's columns after it. */
export function tableOf(problem: AnyProblem, instance: ReadInstance, solution: unknown): ResultTable {
  const table = problem.contract.tabulate(solution, instance);
  const own = instance.ownColumns?.(table.rows.map(({ item }) => item));
  if (!own) return table;
  const isNumeric = own.names.map((name) =>
    NUMERIC_ROLES.some((role) => instance.read.fields[role] === name),
  );
  return {
    ...table,
    columns: [
      ...table.columns,
      ...own.names.map((name) => (table.columns.includes(name) ? `${name} (as sent)` : name)),
    ],
    rows: table.rows.map(({ item, cells }, row) => ({
      item,
      cells: [...cells, ...own.rows[row].map((value, column) => toCell(value, isNumeric[column]))],
    })),
  };
}

function toCell(value: unknown, isNumeric: boolean): Cell {
  if (value === undefined || value === null || value === "") return null;
  if (typeof value !== "string") return typeof value === "number" ? value : JSON.stringify(value);
  const number = isNumeric || PLAIN_NUMBER.test(value) ? parseDecimal(value) : Number.NaN;
  return Number.isNaN(number) ? value : number;
}
