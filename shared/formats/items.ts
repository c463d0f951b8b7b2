/** The caller's own fields of the things that a solution lists. */
import { closestMatch } from "leven";
import type { FaultPlace } from "../support/errors.ts";
import type { Id } from "./ids.ts";
import { invalid, quote, type Reading } from "./reading.ts";
import { isId } from "./table/records.ts";
import type { Cells } from "./table/table.ts";

/** All fields but the id and a set's elements, as they were sent. */
export interface OwnColumns {
  names: string[];
  /** One for each item that was asked for. An item that the table does not list has an empty row. */
  rows: unknown[][];
}

type Items = Pick<Reading, "ids" | "items">;

/** A longer value is no name that someone mistyped. */
const LONGEST_NAME = 100;

export function ownColumnsOf(reading: Items, wanted: Iterable<number>): OwnColumns {
  const table = reading.items?.table;
  const columns = table ? [...table.header.names.keys()] : [];
  const own = columns.filter(
    (column) => !["id", "set", "element", "elements"].includes(table?.taken.get(column) ?? ""),
  );
  const rows = new Map<number, unknown[] | null>(Array.from(wanted, (item) => [item, null]));
  eachItem(reading, (item, cells) => {
    if (rows.get(item) === null)
      rows.set(
        item,
        own.map((column) => cells[column]),
      );
  });
  return {
    names: own.map((column) => table?.header.names[column] ?? ""),
    rows: Array.from(wanted, (item) => rows.get(item) ?? []),
  };
}

/** The item with this id, or else the one row that has the value in any field. `option` is where it was given. */
export function findItem(reading: Items, option: string, value: Id, place: FaultPlace = {}): number {
  const { ids } = reading;
  if (ids.indexOf(value) >= 0) return ids.indexOf(value);
  const sought = String(value);
  const folded = fold(sought);
  const matches = new Set<number>();
  let suggestion: string | undefined;
  const consider = (name: string): void => {
    if (name.length > LONGEST_NAME || sought.length > LONGEST_NAME) return;
    const rivals = suggestion === undefined ? [fold(name)] : [fold(suggestion), fold(name)];
    const closest = closestMatch(folded, rivals, { maxDistance: Math.min(3, Math.floor(sought.length / 3)) });
    const isPart = suggestion === undefined && folded.length > 2 && rivals[0].includes(folded);
    if (isPart || (closest !== undefined && rivals.indexOf(closest) === rivals.length - 1)) suggestion = name;
  };
  eachItem(reading, (item, cells) => {
    if (cells.some((cell) => isId(cell) && String(cell).normalize() === sought.normalize()))
      matches.add(item);
  });
  const [first, second] = matches;
  if (matches.size === 1) return first;
  if (matches.size > 1) {
    const detail = `"${option}" is ${quote(value)}, which ${matches.size} rows have, such as ${quote(ids.at(first))} and ${quote(ids.at(second))}. Give one's id.`;
    throw invalid("unknown-id", detail, place);
  }
  for (let item = 0; item < ids.count; item++) consider(String(ids.at(item)));
  if (suggestion === undefined)
    eachItem(reading, (_, cells) => {
      for (const cell of cells) if (typeof cell === "string") consider(cell);
    });
  let advice = ids.count > 0 ? ` The first is ${quote(ids.at(0))}.` : "";
  if (suggestion !== undefined) advice = ` Did you mean ${quote(suggestion)}?`;
  throw invalid(
    "unknown-id",
    `"${option}" is ${quote(value)}, which is not an id of this instance.${advice}`,
    place,
  );
}

function eachItem({ ids, items }: Items, visit: (item: number, cells: Cells) => void): void {
  let row = 0;
  items?.table.each((cells) =>
    visit(items.key === undefined ? row++ : ids.indexOf(cells[items.key] as Id), cells),
  );
}

/** Without case and accents. */
function fold(name: string): string {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
