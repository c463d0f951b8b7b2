import type { EdgeData, InstanceData, PointData } from "../../graph/instance-data.ts";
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
  let objective = 0;
  for (let stop = 0; stop < legs; stop++) {
    const from = order[stop];
    const to = order[(stop + 1) % size];
    let cost = listed?.[stop] ?? Infinity;
    if (data.kind === "points") cost = distance(data, from, to);
    if (data.kind === "matrix") cost = data.costs[from * size + to];
    if (cost === Infinity)
      return { fault: `there is no arc from ${nameItem(from)} to ${nameItem(to)}`, unfound: true };
    objective += cost;
  }
  return { objective };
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

function distance({ metric, x, y, z }: PointData, from: number, to: number): number {
  const dx = Math.abs(x[from] - x[to]);
  const dy = Math.abs(y[from] - y[to]);
  const dz = z ? Math.abs(z[from] - z[to]) : 0;
  switch (metric) {
    case "euclidean":
      return Math.sqrt(dx * dx + dy * dy + dz * dz);
    case "EUC_2D":
      return Math.round(Math.sqrt(dx * dx + dy * dy));
    case "EUC_3D":
      return Math.round(Math.sqrt(dx * dx + dy * dy + dz * dz));
    case "MAN_2D":
      return Math.round(dx + dy);
    case "MAN_3D":
      return Math.round(dx + dy + dz);
    case "MAX_2D":
      return Math.round(Math.max(dx, dy));
    case "MAX_3D":
      return Math.round(Math.max(dx, dy, dz));
    case "CEIL_2D":
      return Math.ceil(Math.sqrt(dx * dx + dy * dy));
    case "ATT": {
      const exact = Math.sqrt((dx * dx + dy * dy) / 10);
      return Math.round(exact) < exact ? Math.round(exact) + 1 : Math.round(exact);
    }
    case "sphere": {
      const unit = Math.PI / 180;
      const narrowing = Math.cos(x[from] * unit) * Math.cos(x[to] * unit);
      const haversine = Math.sin((dx * unit) / 2) ** 2 + narrowing * Math.sin((dy * unit) / 2) ** 2;
      return 2 * 6_371_008.8 * Math.asin(Math.sqrt(Math.max(0, Math.min(1, haversine))));
    }
    case "GEO": {
      const q1 = Math.cos(geoAngle(y[from]) - geoAngle(y[to]));
      const q2 = Math.cos(geoAngle(x[from]) - geoAngle(x[to]));
      const q3 = Math.cos(geoAngle(x[from]) + geoAngle(x[to]));
      const cosine = ((1 + q1) * q2 - (1 - q1) * q3) / 2;
      return Math.trunc(6378.388 * Math.acos(Math.max(-1, Math.min(1, cosine))) + 1);
    }
  }
}

function geoAngle(written: number): number {
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: TSPLIB defines it so
  return (3.141592 * (Math.trunc(written) + (5 * (written % 1)) / 3)) / 180;
}
