/** A tour as callers get it: ids, legs, the path on a road network, and a table. */
import type { ReadInstance } from "../../formats/read-instance.ts";
import { roadsOf, ShortestPaths } from "../../graph/shortest-paths.ts";
import { Sum } from "../../support/sum.ts";
import { idsOf } from "../common/contracts.ts";
import type { ResultTable } from "../contract.ts";
import type { Solution } from "../problem.ts";
import { legCosts } from "./check.ts";
import type { TourInput } from "./instance.ts";

/** Every node passed, in order. A round trip ends where it began. */
export function pathOf({ data, route, stops }: TourInput, tour: Solution): number[] {
  const visits = [...tour, ...tour.slice(0, route.roundTrip && tour.length > 1 ? 1 : 0)];
  if (!stops || data.kind !== "edges") return visits;
  return new ShortestPaths(roadsOf(data).outgoing, stops.limits).through(visits);
}

export function presentTour(tour: Solution, input: TourInput & ReadInstance, details: boolean) {
  const solution = idsOf(tour, input);
  const legOf = (cost: number, leg: number) => ({
    from: solution[leg],
    to: solution[(leg + 1) % tour.length],
    cost,
  });
  return {
    solution,
    ...(input.stops && { path: pathOf(input, tour).map((node) => input.ids.at(node)) }),
    ...(details && { legs: Array.from(legCosts(input, tour), legOf) }),
  };
}

/** A row's leg leads on to the next stop, so that the last total of a round trip includes the way home. */
export function tabulateTour(tour: Solution, input: TourInput & ReadInstance): ResultTable {
  const legs = legCosts(input, tour);
  const total = new Sum();
  const rows = Array.from(tour, (item, at) => {
    total.add(legs[at] ?? 0);
    return { item, cells: [at + 1, input.ids.at(item), legs[at] ?? 0, total.total] };
  });
  return {
    columns: ["stop", "id", "leg", "total"],
    rows,
    lines: [{ items: pathOf(input, tour), properties: {} }],
  };
}
