import { placesIn } from "../../graph/adjacency.ts";
import type { EdgeData, InstanceData } from "../../graph/instance-data.ts";
import { textbookDistance, textbookPathCosts } from "../../graph/textbook-costs.ts";
import { Sum } from "../../support/sum.ts";
import type { Solution, Verdict } from "../problem.ts";
import type { TourInput } from "./instance.ts";

/** Judges a visiting order by the textbook formulas, apart from the solver's faster ones. */
export function checkTour(input: TourInput, order: Solution): Verdict {
  const { data, route, stops, nameItem } = input;
  const size = cityCount(data);
  const isDue = new Uint8Array(size).fill(stops ? 0 : 1);
  for (const node of stops?.nodes ?? []) isDue[node] = 1;
  const isVisited = new Uint8Array(size);
  for (const city of order) {
    if (city < 0 || city >= size) return { fault: `there is no node at position ${city}` };
    if (!isDue[city]) return { fault: `${nameItem(city)} is not one of the stops` };
    if (isVisited[city]++) return { fault: `${nameItem(city)} is visited twice` };
  }
  const missed = isDue.findIndex((due, city) => due > isVisited[city]);
  if (missed >= 0) return { fault: `${nameItem(missed)} is not visited` };
  if (route.start !== null && order[0] !== route.start) {
    return { fault: `it does not start at ${nameItem(route.start)}` };
  }
  if (route.end !== null && order.at(-1) !== route.end) {
    return { fault: `it does not end at ${nameItem(route.end)}` };
  }
  const length = new Sum();
  for (const [leg, cost] of legCosts(input, order).entries()) {
    length.add(cost);
    if (cost < Infinity) continue;
    const ends = `from ${nameItem(order[leg])} to ${nameItem(order[(leg + 1) % order.length])}`;
    const hint = data.kind === "edges" ? ' (with "stops", a route may pass nodes more than once)' : "";
    return { fault: stops ? `there is no way ${ends}` : `there is no arc ${ends}${hint}`, unfound: true };
  }
  return { objective: length.total };
}

/** The cost from each city of a whole visiting order to the next. Infinity where there is no arc. */
export function legCosts({ data, route, stops }: TourInput, order: Solution): Float64Array {
  const count = route.roundTrip && order.length > 1 ? order.length : Math.max(0, order.length - 1);
  const each = (cost: (from: number, to: number) => number): Float64Array =>
    new Float64Array(count).map((_, leg) => cost(order[leg], order[(leg + 1) % order.length]));
  if (data.kind === "points") return each((from, to) => textbookDistance(data, from, to));
  if (data.kind === "matrix") return each((from, to) => data.costs[from * data.size + to]);
  const edges = data as EdgeData;
  return stops
    ? each(textbookPathCosts(edges, stops.limits))
    : listedLegs(edges, placesIn(order)).subarray(0, count);
}

function cityCount(data: InstanceData): number {
  if (data.kind === "points") return data.x.length;
  if (data.kind === "matrix") return data.size;
  return data.kind === "edges" ? data.nodeCount : 0;
}

/** The cheapest edge that leads on from each stop. */
function listedLegs({ sources, targets, weights, directed }: EdgeData, stopOf: Int32Array): Float64Array {
  const legs = new Float64Array(stopOf.length).fill(Infinity);
  for (let edge = 0; edge < sources.length; edge++) {
    const from = stopOf[sources[edge]];
    const to = stopOf[targets[edge]];
    const weight = weights ? weights[edge] : 1;
    if ((from + 1) % legs.length === to) legs[from] = Math.min(legs[from], weight);
    if (!directed && (to + 1) % legs.length === from) legs[to] = Math.min(legs[to], weight);
  }
  return legs;
}
