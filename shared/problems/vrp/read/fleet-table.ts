import { findItem } from "../../../formats/items.ts";
import { invalid, quote, type ReadContext, type Reading, textOf } from "../../../formats/reading.ts";
import { type Column, readColumns } from "../../../formats/table/columns.ts";
import { plainName, type Role, wordsOf } from "../../../formats/table/roles.ts";
import type { Table } from "../../../formats/table/table.ts";
import { tableOf } from "../../../formats/tables.ts";
import { enforceLimit } from "../../../support/limits.ts";
import { Cell, measuresAt } from "./cells.ts";
import { type FleetEntry, PLAIN_VEHICLE } from "./sheet.ts";
import type { Times } from "./times.ts";

const VEHICLE_ROLES = {
  vehicle: { names: ["id", "vehicle", "name", "van", "truck", "driver", "type"], several: true },
  count: { names: ["count", "vehicles", "quantity", "available"], numeric: true },
  start: { names: ["start", "depot", "startdepot", "startlocation", "home", "base"] },
  end: { names: ["end", "enddepot", "endlocation"] },
  shift: { names: ["shift", "workinghours"] },
  shiftStart: { names: ["shiftstart", "shiftfrom", "starttime", "from"], numeric: true },
  shiftEnd: { names: ["shiftend", "shiftto", "endtime", "to", "until"], numeric: true },
  maxDuration: { names: ["maxduration"], like: /^max(imum)? (duration|hours|minutes)\b/, numeric: true },
  maxStops: { names: ["maxstops"], numeric: true },
  capacity: {
    names: ["capacity", "payload", "weight", "volume", "pallets"],
    like: /\bcapacity\b|^max (weight|volume|load|pallets)\b/,
    several: true,
    numeric: true,
  },
  fixedCost: { names: ["fixedcost"], numeric: true },
  costPerDistance: { names: ["costperdistance"], numeric: true },
  vehicleSkills: { names: ["skills", "skill"] },
  firstStops: { names: ["firststops"] },
} satisfies Record<string, Role>;

const OPEN_END = /^(null|none|open|anywhere)$/i;

/** `given` is a list of vehicles, one vehicle, or a table's text. `measures` are the stops' columns of demand. */
export function readFleet(
  given: unknown,
  places: Reading,
  measures: string[] | undefined,
  times: Times,
  context: ReadContext,
): FleetEntry[] {
  const table = tableOf(
    typeof given === "string" || Array.isArray(given) ? given : [given],
    "vehicles",
    context,
  );
  let rows = 0;
  table.each(() => enforceLimit(context.limits, "vehicles", ++rows));
  const columns = readColumns(table, VEHICLE_ROLES);
  refuseUnknownFields(table);
  // Of several fields that name a vehicle, the likeliest is its id and the others are remarks.
  const rank = ({ name }: Column): number => VEHICLE_ROLES.vehicle.names.indexOf(plainName(name));
  columns.vehicle.sort((one, other) => rank(one) - rank(other));
  for (const { name } of columns.vehicle.slice(1)) table.taken.delete(table.header.names.indexOf(name));
  const capacities = inOrderOf(measures, columns.capacity, context);
  const find = (cell: Cell, id = cell.value as string): number => {
    const item = places.ids.indexOf(id);
    return item >= 0 ? item : findItem(places, cell.column.name, id, cell.column.place(cell.row));
  };
  const placeIn = (cell: Cell): number =>
    find(cell, typeof cell.value === "object" ? quote(cell.value) : undefined);
  const ids = new Set<string>();
  return Array.from({ length: rows }, (_, row): FleetEntry => {
    const at = (role: keyof typeof columns) => Cell.at(columns[role][0], row);
    const [idCell, startCell, endCell, shiftCell, longest] = [
      at("vehicle"),
      at("start"),
      at("end"),
      at("shift"),
      at("maxDuration"),
    ];
    const id = typeof idCell?.value === "string" ? idCell.value : (idCell?.names(1)[0] ?? row);
    if (ids.size === ids.add(String(id)).size)
      throw invalid("duplicate-id", `two vehicles have the id ${quote(id)}.`, columns.vehicle[0].place(row));
    const start = startCell
      ? placeIn(startCell)
      : Math.max(places.ids.indexOf("depot"), places.ids.indexOf("Depot"));
    if (start < 0) {
      const detail = `the vehicle ${quote(id)} needs a "start", the id of its depot.`;
      throw invalid("missing-value", detail, table.textual ? {} : { pointer: `/vehicles/${row}/start` });
    }
    const endsOpen = endCell
      ? OPEN_END.test(textOf(endCell.value)) && places.ids.indexOf(textOf(endCell.value)) < 0
      : columns.end[0]?.cells[row] === null;
    const shifts = shiftCell
      ? times.windows(shiftCell)
      : times.between(columns.shiftStart[0], columns.shiftEnd[0], row);
    if (shiftCell && shifts.length > 1)
      throw shiftCell.fault("invalid-value", "must be one start and one end.");
    const first = at("firstStops");
    return {
      id,
      count: at("count")?.whole() ?? 1,
      start,
      end: endsOpen ? null : endCell ? placeIn(endCell) : start,
      capacity: measuresAt(capacities, row, Infinity),
      shift: shifts[0] ?? PLAIN_VEHICLE.shift,
      maxDuration: longest ? times.duration(longest) : Infinity,
      maxStops: at("maxStops")?.whole() ?? Infinity,
      fixedCost: at("fixedCost")?.amount() ?? 0,
      costPerDistance: at("costPerDistance")?.amount() ?? 1,
      skills: at("vehicleSkills")?.skills() ?? [],
      firstStops: first?.names(context.limits.stops).map((stop) => find(first, stop as string)) ?? [],
      where: (field) => (columns[field][0] ?? columns.start[0])?.place(row) ?? {},
    };
  });
}

/** A field with numbers, times or lists in it is more likely a rule than a remark. */
function refuseUnknownFields(table: Table): void {
  const spare = table.spare();
  table.each((cells) => {
    const column = spare.find(
      (at) => cells[at] != null && (typeof cells[at] !== "string" || /^[\d\s.,:-]*\d$/.test(cells[at])),
    );
    if (column === undefined) return;
    const name = table.header.list([column]);
    const detail = `a vehicle has no rule ${name}. It may have ${Object.keys(VEHICLE_ROLES).slice(1).join(", ").replace("vehicleSkills", "skills")}. Give the field one of those roles with fields, or set ignore to ${name}.`;
    throw table.fault("unused-field", detail, column);
  });
}

/** Pairs columns such as "Max volume" and "Capacity (kg)" with the stops' measures by the words that they share. */
function inOrderOf(measures: string[] | undefined, columns: Column[], { options }: ReadContext): Column[] {
  if (!measures || columns.length < 2 || options.fields?.capacity) return columns;
  const paired = measures.flatMap((measure) => {
    const words = wordsOf(measure).split(" ");
    const alike = columns.filter(({ name }) =>
      wordsOf(name)
        .split(" ")
        .some((word) => words.includes(word)),
    );
    return alike.length === 1 ? alike : [];
  });
  if (paired.length === measures.length && new Set(paired).size === columns.length) return paired;
  const detail = `the vehicles' ${columns.map(({ name }) => quote(name)).join(", ")} do not pair up by name with the stops' ${measures.map(quote).join(", ")}. List both in the same order, with fields.demand and fields.capacity.`;
  throw invalid("ambiguous-columns", detail);
}
