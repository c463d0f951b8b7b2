import { enforceLimit } from "../../support/limits.ts";
import { type Id, type Ids, IdTable } from "../ids.ts";
import { isJsonList } from "../json-text.ts";
import { NumberList } from "../number-list.ts";
import { doubt, invalid, quote, textOf } from "../reading.ts";
import { isId, notAnId } from "./records.ts";
import { LIST_NAMES, ROLES } from "./roles.ts";
import { refuseLookalikes } from "./spellings.ts";
import { type Cells, isBlank, type Table } from "./table.ts";

/** Gathers the elements in a table of sets, row after row. */
export class Elements {
  readonly column: number;
  /** Whether the field's name promises lists. */
  readonly plural: boolean;
  /** Whether its first cells hold some. */
  readonly listed: boolean;
  readonly hasUniverse: boolean;
  private readonly table: Table;
  private readonly ids: IdTable;
  private readonly members = new NumberList(Int32Array);
  /** Elements from this index on are outside the universe, and need not be covered. */
  private readonly wanted: number;

  constructor(table: Table, universe: Id[] | null) {
    const { header, sample, context } = table;
    const column = table.take(header.isAsked("elements") ? "elements" : "element", ROLES.element);
    this.table = table;
    this.column = column;
    this.plural =
      column < 0 ||
      header.isAsked("elements") ||
      (header.isAsked("element") && hasRowPerSet(table)) ||
      LIST_NAMES.includes(header.plain[column]);
    const isList = (cell: unknown): boolean =>
      isJsonList(cell) || (this.plural && typeof cell === "string" && splitList(cell).length > 1);
    this.listed = table.ownsIds || sample.some((cells) => isList(cells[column]));
    if (!this.listed && !context.named) this.refuseUnclearLists();
    this.ids = new IdTable(context.limits, "nodes");
    for (const element of universe ?? []) this.ids.intern(trimmed(element));
    this.hasUniverse = universe !== null;
    this.wanted = universe ? this.ids.count : Infinity;
  }

  get count(): number {
    return this.members.length;
  }

  valuesIn(cells: Cells): unknown[] {
    const { table, column } = this;
    const cell = cells[column];
    if (isJsonList(cell)) return cell as unknown[];
    if (table.ownsIds)
      throw table.fault("invalid-value", `expected a list of elements, but found ${quote(cell)}.`, column);
    if (this.plural && isBlank(cell)) return [];
    const id = table.id(cells, column, "an element");
    return this.plural && typeof id === "string" ? splitList(id) : [id];
  }

  add(cells: Cells): void {
    const { ids, wanted, table } = this;
    const cell = cells[this.column];
    // A CSV of pairs has a million such rows, and needs no list for each.
    if (table.textual && !this.plural && cell) {
      this.push(ids.intern(cell as string));
      return;
    }
    const values = this.valuesIn(cells);
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (!isId(value)) {
        const { pointer } = table.place(this.column);
        const advice =
          typeof value === "boolean" ? ' For a 0/1 matrix, set setsAre to "rows" or "columns".' : "";
        throw invalid("invalid-value", notAnId("an element", value) + advice, {
          pointer: `${pointer}/${at}`,
        });
      }
      // Words outside the universe are kept, since one may be a misspelling of a word inside it.
      const element =
        this.hasUniverse && typeof value === "number" ? ids.indexOf(value) : ids.intern(trimmed(value));
      if (element >= 0 && element < wanted) this.push(element);
    }
  }

  push(element: number): void {
    const { limits } = this.table.context;
    if (this.count >= limits.nonZeros) enforceLimit(limits, "nonZeros", this.count + 1);
    this.members.push(element);
  }

  refuseLookalikes(): void {
    const { table, ids } = this;
    refuseLookalikes(ids, table.context, (id) =>
      table.placeWhere((cells) => Array.from(this.valuesIn(cells) as Id[], trimmed).includes(id)),
    );
  }

  finish(): { members: Int32Array; elementIds: Ids } {
    const { ids } = this;
    const count = Math.min(ids.count, this.wanted);
    const indexOf = (id: Id): number => (ids.indexOf(id) < count ? ids.indexOf(id) : -1);
    return { members: this.members.finish(), elementIds: { count, at: (index) => ids.at(index), indexOf } };
  }

  /** Under a singular name, "1;2" may be one element or two. Under a plural one, so may "a b". */
  private refuseUnclearLists(): void {
    const { table, column, plural } = this;
    if (table.header.isAsked("elements")) return;
    const [pattern, fix] = plural
      ? [/\S \S/, "Put semicolons between its elements"]
      : [/\S[;|] ?\S/, `Set fields.elements to ${table.header.list([column])} to split such cells`];
    const cell = table.sample.map((cells) => cells[column]).find((value) => pattern.test(textOf(value)));
    if (cell === undefined) return;
    const detail = `${quote(cell)} is taken as one element, but may be a list. ${fix}`;
    doubt(
      table.context,
      "unsplit-list",
      detail,
      table.placeWhere((cells) => cells[column] === cell, column),
    );
  }
}

/** Whether no set comes up twice in the first rows, so that each row must hold all of its elements. */
function hasRowPerSet({ header, sample }: Table): boolean {
  const [key] = [...header.fitting("set", ROLES.set), ...header.fitting("id", ROLES.id)];
  return key === undefined || new Set(sample.map((cells) => cells[key])).size === sample.length;
}

/** CSV's cells come trimmed, and JSON's are treated alike. */
function trimmed(id: Id): Id {
  return typeof id === "string" ? id.trim() : id;
}

/** Spaces part only numbers, since a name may hold them. */
function splitList(cell: string): string[] {
  // Python's tuples and R's vectors have round brackets.
  const list = cell.replace(/^(?:c|set|frozenset)?\(([^()]*)\)$/, "$1").replace(/^[[{](.*)[\]}]$/s, "$1");
  const parts = list.split(/[,;|]/.test(list) ? /[,;|]/ : /^[\d\s]+$/.test(list) ? /\s/ : "\n");
  return parts.map((part) => part.trim().replace(/^(['"])(.*)\1$/, "$2")).filter((part) => part !== "");
}
