import type { FaultPlace } from "../../support/errors.ts";
import { invalid, type Needs, textOf } from "../reading.ts";
import { POSITION_ROLES, positionFields } from "./coordinates.ts";
import type { Header } from "./header.ts";
import { LIST_NAMES, ROLES, type RoleName } from "./roles.ts";
import type { Cells, Table } from "./table.ts";

/** `position` is places with both coordinates in one field. */
export type TableKind = "edges" | "degrees" | "plane" | "position" | "sets";

const PAIRS: [kind: TableKind, first: RoleName, second: RoleName][] = [
  ["edges", "source", "target"],
  ["degrees", "lat", "lon"],
  ["plane", "x", "y"],
];

/** What a problem of each shape reads from a table. */
export const KINDS: Record<Needs["shape"], TableKind[]> = {
  graph: ["edges"],
  tour: ["edges", "degrees", "plane", "position"],
  sets: ["sets"],
};
export const SITING = 'To choose sites among these points, set "radius".';
export const PLACE_KINDS = KINDS.tour.slice(1);

/** Which of `kinds` these fields describe. The caller's `fields` decide first, then exact names, then similar ones. */
export function kindOf(
  header: Header,
  sample: Cells[],
  kinds: TableKind[],
  place: FaultPlace,
): TableKind | null {
  const fitting = (role: RoleName): number[] =>
    header.fitting(role, ROLES[role]).filter((column) => column >= 0);
  const has = (role: RoleName): boolean => fitting(role).length > 0;
  if (kinds.includes("sets")) {
    if (header.isAsked("elements")) return header.fitting("elements", ROLES.element)[0] >= 0 ? "sets" : null;
    const hasLists = fitting("element").some((column) => LIST_NAMES.includes(header.plain[column]));
    return has("element") && (hasLists || header.isAsked("element") || has("set") || has("id"))
      ? "sets"
      : null;
  }
  const pairs = PAIRS.filter(([kind]) => kinds.includes(kind));
  const asked = pairs.filter(([, first, second]) => header.isAsked(first) || header.isAsked(second));
  const position = kinds.includes("position") && POSITION_ROLES.find((role) => header.choice(role));
  if (position && asked.length === 0)
    return header.fitting(position, { names: [] })[0] >= 0 ? "position" : null;

  // Above times of day, "From" and "To" are a window, and not the ends of an edge.
  const isWindow = (role: RoleName): boolean =>
    role === "source" && sample.some((cells) => /^\d\d?:\d\d\b/.test(textOf(cells[fitting(role)[0]])));
  const offered = (asked.length > 0 ? asked : pairs).filter(([, first, second]) => has(first) && has(second));
  const found = offered.filter(([, first]) => offered.length === 1 || !isWindow(first));
  const isExact = (role: RoleName): boolean =>
    header.choice(role) !== undefined || ROLES[role].names.includes(header.plain[fitting(role)[0]]);
  const exact = found.filter(([, first, second]) => isExact(first) && isExact(second));
  if (exact.length > 1) {
    const columns = exact.map(([, first, second]) => header.list([fitting(first)[0], fitting(second)[0]]));
    const options = exact.map(([, first, second]) => `fields.${first} and fields.${second}`);
    const detail = `the table has both ${columns.join(" and ")}. Choose with ${options.join(", or ")}.`;
    throw invalid("ambiguous-columns", detail, place);
  }
  // A title may hold the words "lat" and "long", so a similar name counts only above numbers.
  const isFilled = (role: RoleName): boolean =>
    sample.some((cells) => /\d/.test(textOf(cells[fitting(role)[0]])));
  const similar = found.filter(
    ([, first, second]) => fitting(first)[0] !== fitting(second)[0] && isFilled(first) && isFilled(second),
  );
  const [pair] = [...exact, ...similar];
  if (pair) return pair[0];
  const mayBePosition = kinds.includes("position") && asked.length === 0;
  return mayBePosition && positionFields(header, sample).length > 0 ? "position" : null;
}

/** The kind of a table that must have one. */
export function requireKind(table: Table, kinds: TableKind[]): TableKind {
  const { header } = table;
  const kind = kindOf(header, table.sample, kinds, table.place());
  if (kind) return kind;
  // A name in `fields` that the table lacks is the likelier cause.
  for (const role of Object.keys(table.context.options.fields ?? {})) table.offers(role, { names: [] });
  const hasPlaces =
    kinds.includes("sets") && kindOf(header, table.sample, PLACE_KINDS, table.place()) !== null;
  let detail = `the fields are ${header.list()}, and it is not clear ${fieldsAdvice(kinds)}`;
  if (hasPlaces) detail += ` ${SITING}`;
  else if (header.names[0] === "" && kinds.includes("edges"))
    detail += " A matrix must be a square of plain numbers, with the same labels for its rows and columns.";
  throw table.fault("unknown-columns", detail);
}

export function fieldsAdvice(kinds: TableKind[]): string {
  if (kinds.includes("sets"))
    return "which are the set and its elements. Name them with fields.set and fields.element, or fields.elements for lists.";
  const pairs = PAIRS.filter(([kind]) => kinds.includes(kind)).toReversed();
  const things = [kinds.includes("plane") && "coordinates", kinds.includes("edges") && "the ends of an edge"];
  const options = pairs.map(([, first, second]) => `fields.${first} and fields.${second}`);
  return `which are ${things.filter(Boolean).join(" or ")}. Name them with ${options.join(", or ")}.`;
}
