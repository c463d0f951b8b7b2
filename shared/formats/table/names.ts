import type { Limits } from "../../support/limits.ts";
import { looksNumeric } from "../csv/numbers.ts";
import { type Ids, IdTable, numberedIds } from "../ids.ts";
import { quote } from "../reading.ts";
import { isConstraint } from "./constraints.ts";
import { isId } from "./records.ts";
import { ROLES } from "./roles.ts";
import type { Cells, Table } from "./table.ts";

/** Fields that may name a row, best first. pandas and R leave their first one without a name. */
const RANKED = [
  ...ROLES.id.names,
  ..."customer client store site station stop place location node point city town address".split(" "),
  "",
];

/** Each further field that is tried costs a pass over the table. */
const MOST_TRIES = 6;

/** Names a table's rows by the best field whose cells are all there and all differ, or else by number. */
export class RowNames {
  private readonly table: Table;
  private readonly limit: keyof Limits;
  /** Whether the first candidate was asked for, so that a fault in it is an error. */
  private readonly strict: boolean;
  private readonly candidates: number[];
  private ids: IdTable | null;
  private rows = 0;

  /** Without `guess`, only the format's own id or the caller's choice names the rows. */
  constructor(table: Table, limit: keyof Limits, guess = true) {
    const { header } = table;
    this.table = table;
    this.limit = limit;
    const own = table.ownsIds ? table.spare().filter((column) => /^id$/i.test(header.names[column])) : [];
    const chosen = header.choice("id") === undefined ? null : table.offers("id", ROLES.id);
    this.strict = chosen !== null || own.length > 0 || !guess;
    this.candidates = chosen ?? (this.strict ? own.slice(0, 1) : rankedColumns(table));
    this.ids = this.candidates.length > 0 ? new IdTable(table.context.limits, limit) : null;
  }

  /** Call it for each row of a pass. */
  add(cells: Cells): void {
    const { ids, table } = this;
    const row = this.rows++;
    if (ids === null) return;
    const column = this.candidates[0];
    const cell = cells[column];
    if (this.strict) {
      const id = cell === undefined && table.ownsIds ? row : table.id(cells, column, "an id");
      if (!ids.add(id))
        throw table.fault("duplicate-id", `the id ${quote(id)} is used twice. Give each its own.`);
    } else if (!isId(cell) || cell === "" || !ids.add(cell)) this.ids = null;
  }

  finish(): Ids {
    const { table, candidates, rows } = this;
    const { limits, log } = table.context;
    const [best] = candidates;
    while (this.ids === null && candidates.length > 1) {
      candidates.shift();
      this.ids = new IdTable(limits, this.limit);
      table.each((cells) => this.add(cells));
    }
    const fault = best === undefined ? "" : `${table.header.list([best])} has blank or repeated names`;
    if (this.ids === null) {
      if (fault || table.spare().length > 0)
        log.notes.add(`Rows are numbered from 0, as ${fault || "no field tells them apart by name"}.`);
      return numberedIds(rows, 0);
    }
    if (candidates[0] !== best)
      log.notes.add(`Rows go by ${table.header.list(candidates.slice(0, 1))}, as ${fault}.`);
    table.taken.set(candidates[0], "id");
    return this.ids;
  }
}

/** The best field comes first whatever it holds, so that `read` can say why it was passed over. */
function rankedColumns(table: Table): number[] {
  const { header, sample } = table;
  const spare = table.spare();
  const rank = (column: number): number =>
    2 * RANKED.indexOf(header.plain[column]) +
    (header.names[column].toLowerCase() === header.plain[column] ? 0 : 1);
  const named = spare
    .filter((column) => RANKED.includes(header.plain[column]))
    .sort((first, second) => rank(first) - rank(second));
  const isText = (column: number): boolean =>
    !isConstraint(table, column) &&
    sample.some((cells) => typeof cells[column] === "string" && !looksNumeric(cells[column]));
  const differs = (column: number): boolean =>
    new Set(sample.map((cells) => cells[column]).filter((cell) => isId(cell) && cell !== "")).size ===
    sample.length;
  return [...new Set([...named, ...spare.filter(isText)])]
    .filter((column) => column === named[0] || differs(column))
    .slice(0, MOST_TRIES);
}
