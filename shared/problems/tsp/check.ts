import type { EdgeData, InstanceData } from "../../graph/instance-data.ts";
import { textbookDistance } from "../../graph/textbook-costs.ts";
import { Sum } from "../../support/sum.ts";
import type { Solution, Verdict } from "../problem.ts";
import type { TourInput } from "./instance.ts";

/** Judges a visiting order by the textbook formulas, apart from the solver's faster ones. */
export function checkTour({ data, route, nameItem }: TourInput, order: Solution): Verdict {
  const size = cityCount(data);
  const stopOf = new Int32Array(size).fill(-1);
  for (let stop = 0; stop < order.length; stop++) {
    const city = order[stop];
    if (city < 0 || city >= size) return { fault: `there is no node at position ${city}` };
    if (stopOf[city] >= 0) return { fault: `${nameItem(city)} is visited twice` };
    stopOf[city] = stop;
  }
  if (order.length < size) return { fault: `${nameItem(stopOf.indexOf(-1))} is not visited` };
  if (route.start !== null && order[0] !== route.start) {
    return { fault: `it does not start at ${nameItem(route.start)}` };
  }
  if (route.end !== null && order[size - 1] !== route.end) {
    return { fault: `it does not end at ${nameItem(route.end)}` };
  }
  const listed = data.kind === "edges" ? listedLegs(data, stopOf) : null;
  const legs = route.roundTrip && size > 1 ? size : size - 1;
  const length = new Sum();
  for (let stop = 0; stop < legs; stop++) {
    const from = order[stop];
    const to = order[(stop + 1) % size];
    let cost = listed?.[stop] ?? Infinity;
    if (data.kind === "points") cost = textbookDistance(data, from, to);
    if (data.kind === "matrix") cost = data.costs[from * size + to];
    if (cost === Infinity)
      return { fault: `there is no arc from ${nameItem(from)} to ${nameItem(to)}`, unfound: true };
    length.add(cost);
  }
  return { objective: length.total };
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
