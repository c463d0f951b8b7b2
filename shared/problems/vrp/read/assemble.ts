/** Checks the places' rules and the fleet against each other, and joins them. */
import { doubt, invalid, quote, type ReadContext, type Reading } from "../../../formats/reading.ts";
import { enforceLimit } from "../../../support/limits.ts";
import type { Stop, Vehicle, Window } from "../routing.ts";
import { type FleetEntry, NO_RULES, type Sheet } from "./sheet.ts";

export interface Assembled {
  /** Each place's index among the instance's ids. */
  items: number[];
  stops: Stop[];
  vehicles: Vehicle[];
}

/** `listed` are the items to visit, on a network. Otherwise every item is a place. */
export function assemble(
  { ids }: Reading,
  sheet: Sheet,
  fleet: FleetEntry[],
  listed: number[] | null,
  context: ReadContext,
): Assembled {
  const depots = new Set([
    ...(sheet.depots ?? []),
    ...fleet.flatMap(({ start, end }) => [start, end ?? start]),
  ]);
  const items = listed
    ? [...new Set([...depots, ...listed])]
    : Array.from({ length: ids.count }, (_, item) => item);
  enforceLimit(context.limits, "stops", items.length - depots.size);
  const placeOf = new Map(items.map((item, place) => [item, place]));
  const rulesOf = (item: number) => sheet.rules[item] ?? NO_RULES;
  const stopItems = items.filter((item) => !depots.has(item));
  const stopOf = new Map(stopItems.map((item, stop) => [item, stop]));
  const name = (item: number): string => quote(ids.at(item));

  const loaded = stopItems.filter((item) => rulesOf(item).demand.length > 1 || rulesOf(item).demand[0] > 0);
  const measures =
    (loaded.length > 0
      ? rulesOf(loaded[0]).demand
      : fleet.find(({ capacity }) => capacity.length > 0)?.capacity
    )?.length ?? 1;
  const mismatch = (what: string, count: number): string =>
    `${what} has ${count} ${count === 1 ? "measure" : "measures"}, and others have ${measures}${sheet.measures ? ` (${sheet.measures.map(quote).join(", ")}; fields.demand chooses among them)` : ""}. Give every demand and capacity the same number.`;
  const odd = loaded.find((item) => rulesOf(item).demand.length !== measures);
  if (odd !== undefined)
    throw invalid(
      "contradiction",
      mismatch(`the demand of ${name(odd)}`, rulesOf(odd).demand.length),
      sheet.where?.(odd, "demand"),
    );
  if (
    sheet.unreadAmounts &&
    context.options.fields?.demand !== "none" &&
    fleet.some(({ capacity }) => capacity.length > 0)
  ) {
    const detail = `the vehicles have capacities, but no column is called demand. Set fields.demand to one of ${sheet.unreadAmounts}, or to "none".`;
    throw invalid("unknown-columns", detail);
  }
  const nothing = new Array<number>(measures).fill(0);
  const stops = stopItems.map((item): Stop => {
    const rules = rulesOf(item);
    return {
      ...rules,
      place: placeOf.get(item) as number,
      demand: rules.demand.length === measures ? rules.demand : nothing,
    };
  });

  for (const depot of depots) {
    const { demand, service, windows } = rulesOf(depot);
    const field = demand.some(Boolean)
      ? "demand"
      : service > 0
        ? "service"
        : windows.length > 1
          ? "windows"
          : null;
    if (!field) continue;
    const detail = `a vehicle starts or ends at ${name(depot)}, so it is no stop, and its ${field === "windows" ? "breaks between windows" : field} would not count. Add a second place there for the stop`;
    doubt(context, "depot-as-stop", detail, sheet.where?.(depot, field));
  }
  const underWay = new Set<number>();
  const vehicles = fleet.map(({ id, where, ...vehicle }): Vehicle => {
    const fault = (field: Parameters<typeof where>[0], detail: string) =>
      invalid("contradiction", detail, where(field));
    const { capacity, start, end, firstStops } = vehicle;
    if (capacity.length > 0 && capacity.length !== measures)
      throw fault("capacity", mismatch(`the capacity of ${quote(id)}`, capacity.length));
    // A depot's window holds for the vehicles that use it.
    const shift: Window = [
      Math.max(vehicle.shift[0], rulesOf(start).windows[0]?.[0] ?? 0),
      Math.min(vehicle.shift[1], (end === null ? undefined : rulesOf(end).windows.at(-1)?.[1]) ?? Infinity),
    ];
    if (shift[0] > shift[1])
      throw fault("shift", `the shift of ${quote(id)} lies outside its depot's window.`);
    if (firstStops.length > 0 && vehicle.count !== 1)
      throw fault(
        "firstStops",
        `${quote(id)} has first stops, so its count must be 1. List the other vehicles apart.`,
      );
    for (const item of firstStops) {
      if (!stopOf.has(item))
        throw fault("firstStops", `${name(item)} is among the first stops of ${quote(id)}, but is no stop.`);
      if (underWay.size === underWay.add(item).size)
        throw fault("firstStops", `${name(item)} is a first stop twice.`);
    }
    return {
      ...vehicle,
      start: placeOf.get(start) as number,
      end: end === null ? null : (placeOf.get(end) as number),
      capacity: capacity.length > 0 ? capacity : nothing.map(() => Infinity),
      shift,
      firstStops: firstStops.map((item) => stopOf.get(item) as number),
    };
  });
  return { items, stops, vehicles };
}
