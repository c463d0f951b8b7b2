import { type Costs, nearestCities } from "../../graph/costs.ts";
import type { InstanceData, Route } from "../../graph/instance-data.ts";
import { MatrixCosts } from "../../graph/matrix-costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import { SparseCosts } from "../../graph/sparse-costs.ts";
import { EdgewiseError, type Namer } from "../../support/errors.ts";
import type { Input } from "../problem.ts";

export interface TourInstance {
  size: number;
  route: Route;
  symmetric: boolean;
  /** Infinity where there is no arc. */
  cost(from: number, to: number): number;
  /** Counted work of one `cost` call. */
  costNs: number;
  /** `count` cities a city, nearest first in either direction; -1 fills a row that has fewer. */
  nearest(count: number): Int32Array;
  costs: Costs;
  nameCity: Namer;
}

/** Squares of coordinates, and sums of costs, must stay within a double. */
const LARGEST_COST = 1e150;

export function buildTour({ data, route, nameItem }: Input): TourInstance {
  const costs = costsOf(data);
  if (!(costs.largest <= LARGEST_COST)) {
    const detail = `Distances past ${LARGEST_COST} cannot be added up. Use a larger unit, and null for a missing arc.`;
    throw new EdgewiseError("invalid", "cost-out-of-range", detail);
  }
  if (route.roundTrip && route.end !== null) {
    const detail = 'A round trip ends where it starts. Set "roundTrip" to false, or leave out "end".';
    throw new EdgewiseError("invalid", "invalid-route", detail);
  }
  if (route.start !== null && route.start === route.end && costs.size > 1) {
    const detail = `An open path cannot both start and end at ${nameItem(route.start)}. Ask for a round trip, or leave out "end".`;
    throw new EdgewiseError("invalid", "invalid-route", detail);
  }
  return tourInstance(costs, route, nameItem);
}

function tourInstance(costs: Costs, route: Route, nameCity: Namer): TourInstance {
  return {
    size: costs.size,
    route,
    symmetric: costs.symmetric,
    cost: (from, to) => costs.cost(from, to),
    costNs: costs.costNs,
    nearest: (count) => nearestCities(costs, count),
    costs,
    nameCity,
  };
}

function costsOf(data: InstanceData): Costs {
  if (data.kind === "points") return new PointCosts(data);
  if (data.kind === "matrix") return new MatrixCosts(data);
  if (data.kind === "edges") return new SparseCosts(data);
  const detail = "A tour needs points, a matrix or edges, and this is a list of sets. Solve it as setcover.";
  throw new EdgewiseError("invalid", "wrong-instance-kind", detail);
}

/** Infinity if the order uses a missing arc. */
export function tourLength({ costs, route }: TourInstance, order: Int32Array): number {
  let length = route.roundTrip && order.length > 1 ? costs.cost(order[order.length - 1], order[0]) : 0;
  for (let stop = 1; stop < order.length; stop++) length += costs.cost(order[stop - 1], order[stop]);
  return length;
}
