import type { ReadOptions } from "../options.ts";
import { quote } from "../reading.ts";
import { plainName, type Role, wordsOf } from "./roles.ts";

const NAMES_SHOWN = 12;

/** The names of a table's fields, and which of them fit a role. */
export class Header {
  readonly names: string[] = [];
  readonly plain: string[] = [];
  readonly words: string[] = [];
  private readonly byName = new Map<string, number>();
  private readonly byLooseName = new Map<string, number>();
  private readonly hidden: boolean[] = [];
  /** Fields by role: those that the format fixes, and over them the caller's. */
  private readonly chosen: Map<string, string>;
  private readonly ignored: Set<string>;
  private readonly fixed: Record<string, string>;
  /** Each role that is looked for asks for these, so they are kept until the fields change. */
  private freeColumns: number[] | null = null;

  constructor(
    names: string[],
    { fields = {}, ignore = [] }: ReadOptions,
    fixed: Record<string, string> = {},
  ) {
    this.chosen = new Map(Object.entries(fields));
    this.fixed = fixed;
    this.ignored = new Set(ignore.map(loosely));
    for (const name of names) this.add(name);
  }

  add(name: string): number {
    this.freeColumns = null;
    this.plain.push(plainName(name));
    this.words.push(wordsOf(name));
    const loose = loosely(name);
    // To ignore an inner object is to ignore its fields.
    this.hidden.push(this.ignored.has(loose) || this.ignored.has(loose.split(".", 1)[0]));
    if (!this.byName.has(name)) this.byName.set(name, this.names.length);
    if (!this.byLooseName.has(loose)) this.byLooseName.set(loose, this.names.length);
    return this.names.push(name) - 1;
  }

  /** What the caller, or else the format, calls the role's field. */
  choice(role: string): string | undefined {
    return this.chosen.get(role) ?? this.fixed[role];
  }

  isAsked(role: string): boolean {
    return (this.chosen.get(role) ?? "none") !== "none";
  }

  /** Takes a name off the list of those to ignore. */
  heed(name: string): void {
    this.freeColumns = null;
    this.ignored.delete(name);
    for (const [column, other] of this.names.entries())
      if (loosely(other) === name) this.hidden[column] = false;
  }

  /** The columns that are neither ignored nor chosen for a role. */
  free(): readonly number[] {
    if (this.freeColumns) return this.freeColumns;
    const chosen = new Set(Array.from(this.chosen.values(), (name) => this.columnOf(name)));
    this.freeColumns = [...this.names.keys()].filter((column) => !this.hidden[column] && !chosen.has(column));
    return this.freeColumns;
  }

  /** The columns that could play a role. A chosen name that no column has gives -1. */
  fitting(role: string, { names, like, several }: Role): number[] {
    const choice = this.choice(role);
    if (choice === "none") return [];
    if (choice !== undefined) {
      const listed = several && this.columnOf(choice) < 0 ? choice.split(",") : [choice];
      return listed.map((name) => this.columnOf(name));
    }
    const free = this.free();
    const named = free.filter((column) => names.includes(this.plain[column]));
    if (!like || (named.length > 0 && !several)) return named;
    return free.filter((column) => named.includes(column) || like.test(this.words[column]));
  }

  /** For messages. */
  list(columns = [...this.names.keys()]): string {
    const shown = columns.slice(0, NAMES_SHOWN).map((column) => quote(this.names[column]));
    return shown.join(", ") + (columns.length > NAMES_SHOWN ? ", ..." : "");
  }

  /** By its name, or by its number from 1. */
  private columnOf(name: string): number {
    const found = this.byName.get(name) ?? this.byLooseName.get(loosely(name));
    return found ?? (isColumnNumber(name) && Number(name) <= this.names.length ? Number(name) - 1 : -1);
  }
}

export function isColumnNumber(name: string): boolean {
  return /^[1-9]\d{0,2}$/.test(name);
}

function loosely(name: string): string {
  return name.slice(0, 200).normalize().replace(/\s+/g, " ").trim().toLowerCase();
}
