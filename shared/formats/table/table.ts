import type { EdgewiseError, FaultPlace } from "../../support/errors.ts";
import type { Id } from "../ids.ts";
import { invalid, quote, type ReadContext } from "../reading.ts";
import type { Header } from "./header.ts";
import { ROLES, type Role, type RoleName } from "./roles.ts";

/** A row's values by column: text from CSV and GraphML, and any value from JSON. Valid only while it is visited. */
export type Cells = readonly unknown[];

/** What a table's rows are. It decides which of its fields may be passed over. */
export type Subject = "places" | "nodes" | "edges" | "sets";

/** Rows with named fields, from any format. Readers take its fields by role, and `read` reports what they took. */
export abstract class Table {
  readonly header: Header;
  context: ReadContext;
  /** The role of each column that has one. */
  readonly taken = new Map<number, string>();
  subject: Subject | null = null;
  /** The first rows. */
  abstract readonly sample: Cells[];
  /** Whether every cell is text, so that ids go back as text. */
  abstract readonly textual: boolean;
  /** Whether a field "id" is the format's own, which must tell the rows apart. */
  abstract readonly ownsIds: boolean;

  constructor(header: Header, context: ReadContext) {
    this.header = header;
    this.context = context;
    context.log.tables.push(this);
  }

  /** One pass over the rows. A table holds none of them, so each pass reads the text again. */
  abstract each(visit: (cells: Cells) => void): void;

  /** `small` says that the value is below 1,000, so that a separator in it can only be a decimal mark. */
  abstract number(cells: Cells, column: number, what: string, small?: boolean): number;

  abstract id(cells: Cells, column: number, what: string): Id;

  /** Of the row being visited, or else of the table. */
  abstract place(column?: number): FaultPlace;

  /** Whether the last pass showed that the first rows misled, so that the table must be read once more. */
  protected abstract revise(failed: boolean): boolean;

  /** Runs a reader, which takes roles and makes a pass. */
  read<Result>(reader: () => Result): Result {
    const before = [...this.taken];
    try {
      const result = reader();
      if (!this.revise(false)) return result;
    } catch (error) {
      if (!this.revise(true)) throw error;
    }
    this.taken.clear();
    for (const [column, role] of before) this.taken.set(column, role);
    return reader();
  }

  /** The column that plays the role, or -1. */
  take(name: string, role: Role = ROLES[name as RoleName]): number {
    const { header } = this;
    let columns = this.offers(name, role);
    for (const spellings of [header.plain, header.words, header.names]) {
      const best = columns.filter((column) => spellings[column] === role.names[0]);
      if (best.length > 0) columns = best;
    }
    if (columns.length > 1) {
      const detail = `each of ${header.list(columns)} could be the ${name}. Choose one with fields.${name}.`;
      throw this.fault("ambiguous-columns", detail);
    }
    if (columns.length > 0) this.taken.set(columns[0], name);
    return columns[0] ?? -1;
  }

  /** The columns that fit the role, and have none yet. */
  offers(name: string, role: Role): number[] {
    const { header } = this;
    const columns = header.fitting(name, role);
    if (header.choice(name) === undefined) return columns.filter((column) => !this.taken.has(column));
    if (!columns.includes(-1)) return columns;
    if (this.sample.length === 0) return [];
    const detail = `"fields.${name}" is ${quote(header.choice(name))}, but the fields are ${header.list()}.`;
    const damaged = header.names.some((text) => text.includes("\ufffd"));
    throw this.fault("unknown-field", damaged ? `${detail} They are not UTF-8: set encoding.` : detail);
  }

  /** Of the first row that passes the test. It costs a pass over the table, so call it only for a fault. */
  placeWhere(test: (cells: Cells, row: number) => boolean, column?: number): FaultPlace {
    let place: FaultPlace | undefined;
    let row = 0;
    this.each((cells) => {
      if (!place && test(cells, row++)) place = this.place(column);
    });
    return place ?? {};
  }

  /** The column that was taken for the role, or -1. */
  columnOf(role: string): number {
    return [...this.taken].find(([, name]) => name === role)?.[0] ?? -1;
  }

  /** The columns that have no role, and that the caller did not ask to ignore. */
  spare(): number[] {
    return this.header.free().filter((column) => !this.taken.has(column));
  }

  fault(code: string, detail: string, column?: number): EdgewiseError {
    return invalid(code, detail, this.place(column));
  }
}

export function isBlank(cell: unknown): boolean {
  return cell === undefined || cell === null || cell === "";
}
