import { type Costs, nearestCities } from "../../graph/costs.ts";
import type { InstanceData, Route } from "../../graph/instance-data.ts";
import { MatrixCosts } from "../../graph/matrix-costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import { SparseCosts } from "../../graph/sparse-costs.ts";
import { EdgewiseError } from "../../support/errors.ts";
import type { Input } from "../problem.ts";
import { findInfeasibility, noTourExists } from "./reduce/infeasibility.ts";

export interface TourInput extends Input {
  route: Route;
}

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
}

export function buildTour({ data, route, nameItem }: TourInput): TourInstance {
  const costs = costsOf(data);
  const reason = findInfeasibility(costs, route, nameItem);
  if (reason) throw noTourExists(route, reason);
  return tourInstance(costs, route);
}

/** Each scan of a matrix reads every entry, so its budget grows with their number. */
export function defaultBudgetMs({ size, costs }: TourInstance): number {
  return Math.min(1000, 5 + size / 2 + (costs instanceof MatrixCosts ? (size * size) / 1000 : 0));
}

export function tourInstance(costs: Costs, route: Route): TourInstance {
  return {
    size: costs.size,
    route,
    symmetric: costs.symmetric,
    cost: (from, to) => costs.cost(from, to),
    costNs: costs.costNs,
    nearest: (count) => nearestCities(costs, count),
    costs,
  };
}

function costsOf(data: InstanceData): Costs {
  if (data.kind === "points") return PointCosts.of(data);
  if (data.kind === "matrix") return new MatrixCosts(data);
  if (data.kind === "edges") return new SparseCosts(data);
  const detail = "A tour needs points, a matrix or edges, and this is a list of sets. Solve it as setcover.";
  throw new EdgewiseError("invalid", "wrong-instance-kind", detail);
}
