/** VRPLIB: TSPLIB's form with demands, depots and windows, and PyVRP's sections for mixed fleets. */
import type { Ids } from "../../../formats/ids.ts";
import { lineFault, quote, type ReadContext, type Reading } from "../../../formats/reading.ts";
import type { Tokenizer } from "../../../formats/tokenizer.ts";
import { hasRow, readTsplib } from "../../../formats/tsplib.ts";
import { enforceLimit } from "../../../support/limits.ts";
import { type FleetEntry, NO_RULES, PLAIN_VEHICLE, type PlaceRules, type Sheet } from "./sheet.ts";

const TYPES = /^(A|D|PC|MD|HF|O)?C?VRP(TW)?$/;
/** Each may be one value for all, or a section with a row for each node or vehicle. */
const OF_NODES = ["DEMAND", "SERVICE_TIME", "TIME_WINDOW", "PRIZE"];
const OF_VEHICLES = [
  "CAPACITY",
  "VEHICLES_DEPOT",
  "VEHICLES_FIXED_COST",
  "VEHICLES_UNIT_DISTANCE_COST",
  "VEHICLES_MAX_DURATION",
  "DISTANCE",
];
const TSPLIB_OWN = /^(NAME|COMMENT|DIMENSION|EDGE_WEIGHT_\w+|NODE_COORD_\w+|DISPLAY_DATA_\w+|[^A-Z].*)$/;
const MOST_VALUES = 16;

interface Entry {
  line: number;
  forAll?: number[];
  rows?: Map<number, number[]>;
}

export function readVrplib(text: string, context: ReadContext): Reading & { sheet: Sheet } {
  const entries = new Map<string, Entry>();
  let open = false;
  const reading = readTsplib(text, context, (keyword, value, tokens) => {
    if (TSPLIB_OWN.test(keyword)) return false;
    const name = keyword.replace(/_SECTION$/, "");
    const isKnown =
      name === "TYPE" ? TYPES.test(value) : [...OF_NODES, ...OF_VEHICLES, "VEHICLES", "DEPOT"].includes(name);
    if (!isKnown) {
      const what = name === "TYPE" ? `TYPE ${quote(value)}` : keyword.slice(0, 60);
      throw tokens.fault(
        "unsupported-feature",
        `${what} is not supported, and leaving it out could change the problem.`,
      );
    }
    if (entries.has(name)) throw tokens.fault("unexpected-text", `${name} is given twice.`);
    const line = tokens.fault("", "").place.line as number;
    if (name === "TYPE") open = value.startsWith("O");
    else if (name !== keyword) entries.set(name, { line, rows: readRows(tokens, name, context) });
    else if (value !== "" && Number(value) >= 0 && Number(value) < 1e100)
      entries.set(name, { line, forAll: [Number(value)] });
    else throw tokens.fault("invalid-value", `${name} is ${quote(value)}, not an amount.`);
    return true;
  });
  const { ids } = reading;
  if (!entries.has("DEMAND") && entries.has("CAPACITY"))
    throw lineFault(
      entries.get("CAPACITY")?.line ?? 1,
      "cut-short",
      "the file has a CAPACITY but no DEMAND_SECTION. Was it cut short?",
    );
  const depots = [...(entries.get("DEPOT")?.rows?.keys() ?? entries.get("DEPOT")?.forAll ?? [])].map((id) =>
    nodeOf(ids, id, entries.get("DEPOT")),
  );
  if (depots.length === 0) depots.push(0);
  const rules = Array.from({ length: ids.count }, (_, node): PlaceRules => {
    // One value for all is for the customers.
    const [demand = [], [service] = [0], window, [prize] = [null]] = OF_NODES.map((name) =>
      depots.includes(node) && entries.get(name)?.forAll
        ? undefined
        : rowOf(entries, name, ids.at(node) as number, ids.count),
    );
    if (window && !(window[1] >= window[0])) {
      const detail = `the window of node ${ids.at(node)} needs a start, and an end that is not before it.`;
      throw lineFault(entries.get("TIME_WINDOW")?.line ?? 1, "contradiction", detail);
    }
    return { ...NO_RULES, demand, service, windows: window ? [[window[0], window[1]]] : [], prize };
  });
  const fleet = fleetOf(entries, ids, depots, context).map((entry) =>
    open ? { ...entry, end: null } : entry,
  );
  return { ...reading, sheet: { rules, depots, fleet } };
}

function readRows(tokens: Tokenizer, name: string, { limits }: ReadContext): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  while (hasRow(tokens)) {
    const id = name === "DEPOT" ? tokens.number("a depot") : tokens.count("a node's or a vehicle's number");
    if (rows.has(id)) throw tokens.fault("duplicate-id", `${name}_SECTION lists ${id} twice.`);
    const values: number[] = [];
    if (name !== "DEPOT") {
      do values.push(tokens.amount("an amount"));
      while (tokens.hasMore("#") && values.length < MOST_VALUES);
      tokens.endLine("#");
    }
    if (id >= 0) rows.set(id, values);
    enforceLimit(limits, "cities", rows.size);
  }
  return rows;
}

function rowOf(entries: Map<string, Entry>, name: string, id: number, count: number): number[] | undefined {
  const entry = entries.get(name);
  if (!entry?.rows) return entry?.forAll;
  if (entry.rows.size === count && entry.rows.has(id)) return entry.rows.get(id);
  const detail = entry.rows.has(id)
    ? `has ${entry.rows.size} rows, and should have ${count}.`
    : `has no row for ${id}.`;
  throw lineFault(entry.line, "count-mismatch", `${name}_SECTION ${detail}`);
}

function nodeOf(ids: Ids, id: number, entry: Entry | undefined): number {
  if (ids.indexOf(id) >= 0) return ids.indexOf(id);
  throw lineFault(entry?.line ?? 1, "unknown-id", `the depot ${id} is not a node.`);
}

/** A file that describes each vehicle gives one entry for each. Without VEHICLES, there are as many as are needed. */
function fleetOf(
  entries: Map<string, Entry>,
  ids: Ids,
  depots: number[],
  { limits }: ReadContext,
): FleetEntry[] {
  const listed = OF_VEHICLES.map((name) => entries.get(name)?.rows?.size).find(Boolean);
  const given = entries.get("VEHICLES");
  const count = Math.floor(given?.forAll?.[0] ?? listed ?? ids.count);
  if (depots.length > 1 && (given || listed) && !entries.has("VEHICLES_DEPOT"))
    throw lineFault(
      given?.line ?? 1,
      "missing-header",
      "with several depots, VEHICLES_DEPOT_SECTION must say where each vehicle starts.",
    );
  if (listed) enforceLimit(limits, "vehicles", count);
  return Array.from({ length: listed ? count : depots.length }, (_, at) => {
    const [capacity = [], home, [fixedCost] = [0], [costPerDistance] = [1], ...longest] = OF_VEHICLES.map(
      (name) => rowOf(entries, name, at + 1, count),
    );
    const start = home ? nodeOf(ids, home[0], entries.get("VEHICLES_DEPOT")) : depots[listed ? 0 : at];
    const maxDuration = Math.min(...longest.map((row) => row?.[0] ?? Infinity));
    return {
      ...PLAIN_VEHICLE,
      id: at + 1,
      count: listed ? 1 : count,
      start,
      end: start,
      capacity,
      fixedCost,
      costPerDistance,
      maxDuration,
    };
  });
}
