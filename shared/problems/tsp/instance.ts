import { type Costs, nearestCities } from "../../graph/costs.ts";
import type { EdgeData, InstanceData, Route } from "../../graph/instance-data.ts";
import { MatrixCosts } from "../../graph/matrix-costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import { roadsOf } from "../../graph/shortest-paths.ts";
import { SparseCosts } from "../../graph/sparse-costs.ts";
import { costsBetween } from "../../graph/stop-costs.ts";
import { EdgewiseError } from "../../support/errors.ts";
import type { Limits } from "../../support/limits.ts";
import type { Input } from "../problem.ts";
import { findInfeasibility, findUnreachableStop, noTourExists } from "./reduce/infeasibility.ts";

export interface Stops {
  nodes: Int32Array;
  /** They bound the searches for shortest paths. */
  limits: Limits;
}

export interface TourInput extends Input {
  route: Route;
  /** The nodes of `edges` to visit along shortest paths, the ends of the route among them. */
  stops?: Stops;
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
  /** On a road network, the node that each city stands for. */
  nodes?: Int32Array;
}

export function buildTour(input: TourInput): TourInstance {
  const { data, route, stops, nameItem } = input;
  if (stops && data.kind === "edges") return roadTour(data, stops, input);
  const costs = costsOf(data);
  const reason = findInfeasibility(costs, route, nameItem);
  if (reason) throw noTourExists({ route, costs }, reason);
  return tourInstance(costs, route);
}

/** Each scan of a matrix reads every entry, so its budget grows with their number. */
export function defaultBudgetMs({ size, costs }: TourInstance): number {
  return Math.min(1000, 10 + size + (costs instanceof MatrixCosts ? (size * size) / 1000 : 0));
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

function roadTour(data: EdgeData, { nodes, limits }: Stops, { route, nameItem }: TourInput): TourInstance {
  const roads = roadsOf(data);
  const cutOff = findUnreachableStop(roads, nodes, route, nameItem);
  if (cutOff)
    throw new EdgewiseError(
      "unsolved",
      "no-solution-exists",
      `No route visits every stop: ${cutOff}. Add edges, or leave that node out of "stops".`,
    );
  const [start, end] = [route.start, route.end].map((node) => (node === null ? null : nodes.indexOf(node)));
  return { ...tourInstance(costsBetween(roads, nodes, limits), { ...route, start, end }), nodes };
}

function costsOf(data: InstanceData): Costs {
  if (data.kind === "points") return PointCosts.of(data);
  if (data.kind === "matrix") return new MatrixCosts(data);
  if (data.kind === "edges") return new SparseCosts(data);
  const detail = "A tour needs points, a matrix or edges, and this is a list of sets. Solve it as setcover.";
  throw new EdgewiseError("invalid", "wrong-instance-kind", detail);
}
