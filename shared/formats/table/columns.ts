/** For a problem with roles of its own, such as a stop's demand or a vehicle's shift. */
import type { FaultPlace } from "../../support/errors.ts";
import { enforceLimit } from "../../support/limits.ts";
import { looksNumeric } from "../csv/numbers.ts";
import { NumberList } from "../number-list.ts";
import { type Role, SET_COST } from "./roles.ts";
import type { Table } from "./table.ts";
import { notNegative, takeWeight } from "./weights.ts";

/** One field of every row. It refers to the body's text, so keep only what is read from it. */
export interface Column {
  name: string;
  /** As they were sent, with undefined for an empty cell. JSON's null stays null. */
  cells: unknown[];
  /** For a `numeric` role: the cells as people type numbers, with NaN for any that is none. */
  numbers: Float64Array;
  /** It costs a pass over the table, so call it only for a fault. */
  place(row: number): FaultPlace;
}

/** Takes fields for the roles, in their order. A role that is not `several` gets one field or none. */
export function readColumns<Name extends string>(
  table: Table,
  roles: Record<Name, Role>,
): Record<Name, Column[]> {
  const { limits } = table.context;
  // An id that was only guessed, such as a column of clock times, may still play a role.
  const guessed = [...table.taken].filter(([, role]) => role === "id");
  return table.read(() => {
    for (const [column] of guessed) table.taken.delete(column);
    const fields = Object.entries<Role>(roles).flatMap(([name, role]) => {
      const columns = role.several
        ? table.offers(name, role)
        : [table.take(name, role)].filter((at) => at >= 0);
      for (const column of columns) table.taken.set(column, name);
      return columns.map((column) => ({
        name,
        role,
        column,
        cells: [] as unknown[],
        numbers: new NumberList(Float64Array),
      }));
    });
    for (const [column] of guessed) if (!table.taken.has(column)) table.taken.set(column, "id");
    let count = 0;
    table.each((row) => {
      count += fields.length;
      enforceLimit(limits, "nonZeros", count);
      for (const { role, column, cells, numbers } of fields) {
        const cell = row[column];
        cells.push(cell === "" ? undefined : cell);
        const isNumber = typeof cell === "number" || (typeof cell === "string" && looksNumeric(cell));
        if (role.numeric) numbers.push(isNumber ? table.number(row, column, "a number") : Number.NaN);
      }
    });
    const columnsOf = (role: string): Column[] =>
      fields
        .filter(({ name }) => name === role)
        .map(({ column, cells, numbers }) => ({
          name: table.header.names[column],
          cells,
          numbers: numbers.finish(),
          place: (row) => table.placeWhere((_, at) => at === row, column),
        }));
    return Object.fromEntries(Object.keys(roles).map((role) => [role, columnsOf(role)])) as Record<
      Name,
      Column[]
    >;
  });
}

/** Each row's cost, from a field such as "cost" or "price". Null if there is none. With `suspicious`, other numbers are then refused. */
export function readWeights(table: Table, suspicious = false): Float64Array | null {
  return table.read(() => {
    const weigh = takeWeight(table, { names: SET_COST.names.slice(0, 4) }, "a cost", suspicious);
    if (!weigh) return null;
    const costs = new NumberList(Float64Array);
    table.each((cells) => costs.push(notNegative(table, weigh(cells))));
    return costs.finish();
  });
}
