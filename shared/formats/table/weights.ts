import { quote, textOf } from "../reading.ts";
import { isConstraint, isSet } from "./constraints.ts";
import type { Role } from "./roles.ts";
import type { Cells, Table } from "./table.ts";

/** Numbers that label a row and weigh nothing. */
const LABEL =
  /\b(id|ids|osmid|fid|gid|edgeid|objectid|uid|key|code|name|label|address|phone|tel|zip|postcode|colou?r|unnamed \d+)$|^[#№]?$/;
/** These do so only if they are whole: a "similarity index" is a weight. */
const WHOLE_LABEL = /\b(index|idx|no|nr|number|[rgb])$/;
/** A number, with a currency or units around it, or a duration as ISO 8601 or pandas writes it. */
const AMOUNT =
  /^[-+−]?(\p{Lu}{0,2}\p{Sc} ?|([A-Z]{3}|[Kk]r|Rs|Fr)\.? |PT|P(?=\d+D))?[.,]?\d[\d\s.,:'’]*([eE][-+]?\d+)?([\p{L}\p{Sc}%/]{1,8}\.?( ?\d[\d:.]* ?\p{L}{0,8}){0,2})?$/u;

/**
 * Takes the field that weighs the rows, and returns its reader, or null if they are unweighted. Call it after
 * the other roles are taken. With `suspicious`, a field of numbers by any other name is refused in its place.
 */
export function takeWeight(
  table: Table,
  role: Role,
  what: string,
  suspicious = true,
): ((cells: Cells) => number) | null {
  const { header } = table;
  const column = table.take("weight", role);
  const others = suspicious && header.choice("weight") !== "none" ? unexplained(table) : [];
  if (column < 0) {
    const numeric = spareNumbers(table, others);
    if (numeric.length === 0) return null;
    const detail = `no field is called ${role.names[0]}, but there are numbers in ${header.list(numeric)}. Set fields.weight to the one that counts, or to "none" if each row counts as 1.`;
    throw table.fault("unknown-columns", detail);
  }
  const rivals = header.choice("weight") === undefined ? table.offers("weight", role) : [];
  // JSON and GraphML leave out a weight of 1. A road with no length is another matter.
  const isOptional = table.ownsIds && /^(weight|cost)$/.test(header.plain[column]);
  return (cells) => {
    if (cells[column] !== undefined) return table.number(cells, column, what);
    const rival = rivals.find((other) => cells[other] !== undefined);
    if (rival !== undefined || !isOptional) return table.number(cells, rival ?? column, what);
    const stray = others.find((other) => typeof cells[other] === "number");
    if (stray === undefined) return 1;
    const detail = `this has no ${quote(header.names[column])}, but a number in ${header.list([stray])}. Give it one, or set ignore to ${header.list([stray])} if it counts as 1.`;
    throw table.fault("missing-value", detail, stray);
  };
}

/** The spare columns that are neither labels nor constraints. A name such as "€" has no words. */
function unexplained(table: Table): number[] {
  const { words, names } = table.header;
  const isLabel = (column: number): boolean =>
    LABEL.test(words[column] || names[column]) ||
    (WHOLE_LABEL.test(words[column]) &&
      !table.sample.some((cells) => /^-?\d*[.,]\d*[1-9]/.test(textOf(cells[column]))));
  return table.spare().filter((column) => !isLabel(column) && !isConstraint(table, column));
}

/** Those of the columns whose first filled cells are mostly amounts, such as 5, "0:15" or "5 min". */
export function spareNumbers(table: Table, columns = unexplained(table)): number[] {
  const votes = columns.map((column) => ({ column, filled: 0, amounts: 0 }));
  const count = (cells: Cells, among: typeof votes): void => {
    for (const vote of among) {
      const cell = cells[vote.column];
      if (typeof cell !== "number" && !isSet(cell) && cell !== "0") continue;
      vote.filled++;
      if (typeof cell === "number" || (typeof cell === "string" && cell.length < 40 && AMOUNT.test(cell)))
        vote.amounts++;
    }
  };
  for (const cells of table.sample) count(cells, votes);
  const unseen = votes.filter(({ filled }) => filled === 0);
  if (unseen.length > 0) table.each((cells) => count(cells, unseen));
  return votes
    .filter(({ filled, amounts }) => amounts > 0 && 2 * amounts >= filled)
    .map(({ column }) => column);
}

/** A weight or cost of the row being visited. */
export function notNegative(table: Table, weight: number): number {
  if (weight >= 0) return weight;
  throw table.fault(
    "invalid-value",
    `expected a number of 0 or more, but found ${weight}.`,
    table.columnOf("weight"),
  );
}
