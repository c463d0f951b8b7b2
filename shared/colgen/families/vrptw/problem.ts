/**
 * Vehicle routing with time windows as set partitioning: Desrochers, Desrosiers and Solomon, "A New Optimization
 * Algorithm for the Vehicle Routing Problem with Time Windows", 1992. Ours prices ng-routes, heuristically at first.
 */
import { EdgewiseError } from "../../../support/errors.ts";
import type { Column, Sense } from "../../column.ts";
import type { PlanProblem } from "../../plan.ts";
import { HeuristicLabelling } from "./heuristic-labelling.ts";
import { leastDistance, type RoutingInstance } from "./instance.ts";
import { Labelling, type PathPool } from "./labelling.ts";
import { buildNetwork, keepShortArcs, type Network, ngSets } from "./network.ts";

export interface RoutingOptions {
  /** Customers in each ng-set. As many as there are customers gives elementary routes. */
  ngSize?: number;
  /** Adds a last row that limits the number of routes. */
  limitFleet?: boolean;
}

export interface RoutingProblem extends PlanProblem {
  /** The column that visits these rows' customers in order. */
  routeOf(rows: number[]): Column;
}

const TOLERANCE = 1e-5;
const QUICK_SWEEPS = 7;
const ROUTES_A_SWEEP = 100;
/** A pool no larger than this is topped up by labelling, or the end of a run drags on a few routes a round. */
const THIN_POOL = 150;
const SHORT_ARCS = 16;
const FIRST_NG_SIZE = 4;

/** Set partitioning over ng-routes. Row r is customer r + 1, and a column lists its rows in visiting order. */
export function routingProblem(
  instance: RoutingInstance,
  { ngSize = 8, limitFleet = false }: RoutingOptions = {},
): RoutingProblem {
  const { sites, capacity } = instance;
  const [depot, ...customers] = sites;
  const fleetRows = limitFleet ? [customers.length] : [];
  const networks = [false, true].map((backward) => buildNetwork(instance, ngSize, backward));
  const quick = networks.map((network) => new HeuristicLabelling(keepShortArcs(network, SHORT_ARCS)));
  const remembered = ngSets(networks[0], Math.min(ngSize, FIRST_NG_SIZE));
  const [forward, backward] = networks.map((network) => new Labelling(network, remembered));
  const { length, size } = networks[0];
  requireServable(instance, networks[0]);

  const toRoute = (nodes: number[]): Column => {
    let cost = length[nodes[0]];
    for (let at = 0; at < nodes.length; at++) cost += length[nodes[at] * size + (nodes[at + 1] ?? 0)];
    return { cost: Math.round(1e9 * cost) / 1e9, rows: nodes.map((node) => node - 1).concat(fleetRows) };
  };

  /** Later sweeps bar the customers of the best routes so far, so that the pool holds routes that fit together. */
  const quickPaths = (prizes: Float64Array, limit: number): number[][] => {
    const pool: number[][] = [];
    for (let sweep = 0; sweep < QUICK_SWEEPS; sweep++) {
      const found = quick[sweep % 2].bestPaths(prizes, limit, ROUTES_A_SWEEP);
      for (const path of found) pool.push(sweep % 2 === 0 ? path.reverse() : path);
      if (sweep === 0) continue;
      if (found.length === 0) break;
      for (const node of found[0]) prizes[node] = -Infinity;
    }
    return distinct(pool);
  };

  const labelledPaths = (prizes: Float64Array, limit: number): number[][] => {
    const search = (labelling: Labelling, opposite?: Labelling): PathPool => {
      for (;;) {
        labelling.sweep(prizes, limit, opposite);
        const found = labelling.bestPaths(limit);
        if (found.paths.length > 0 || !found.widened) return found;
      }
    };
    const { paths, proven } = search(backward);
    if (paths.length > 0 || proven) return paths;
    return search(forward, backward).paths.map((path) => path.reverse());
  };

  const prizesAt = (duals: ArrayLike<number>): Float64Array =>
    Float64Array.from(sites, (_, node) => (node === 0 ? 0 : duals[node - 1]));

  const price = (duals: ArrayLike<number>): Column[] => {
    const prizes = prizesAt(duals);
    const limit = (limitFleet ? duals[customers.length] : 0) - TOLERANCE;
    const paths = quickPaths(prizes.slice(), limit);
    if (paths.length === 0) return labelledPaths(prizes, limit).map(toRoute);
    if (paths.length > THIN_POOL) return paths.map(toRoute);
    backward.sweep(prizes, limit);
    return distinct([...paths, ...backward.bestPaths(limit).paths]).map(toRoute);
  };

  /** The Lagrangian bound, with every vehicle on the best route of a relaxation. */
  const lowerBound = (duals: ArrayLike<number>): number => {
    const prizes = prizesAt(duals);
    const boundAt = (least: number): number =>
      prizes.reduce(
        (sum, prize) => sum + prize,
        Math.min(instance.vehicles, customers.length) * Math.min(0, least),
      );
    // Far from the optimal duals, labelling is at its slowest, and a quick route shows that it would prove nothing.
    const [path = []] = quick[1].bestPaths(prizes, 0, 1);
    const simple = leastDistance(instance);
    if (
      boundAt(path.reduce((left, node) => left - prizes[node], path.length && toRoute(path).cost)) <= simple
    )
      return simple;
    backward.sweep(prizes, 0);
    return boundAt(backward.leastCost());
  };

  const features = ({ rows }: Column): number[] => {
    let time = depot.ready;
    let load = 0;
    let last = 0;
    for (const node of rows.flatMap((row) => (row < customers.length ? row + 1 : []))) {
      time = Math.max(sites[node].ready, time + length[last * size + node]) + sites[node].service;
      load += sites[node].demand;
      last = node;
    }
    const home = time + length[last * size];
    return [(home - depot.ready) / (depot.due - depot.ready), load / capacity];
  };

  const ownRoutes = customers.map((_, row) => toRoute([row + 1]));
  const hireCost = ownRoutes.reduce((sum, route) => sum + route.cost, 1);
  const hire = fleetRows.map((row) => ({ cost: hireCost, rows: [row], coefs: [-1], artificial: true }));
  return {
    rhs: [...customers.map(() => 1), ...fleetRows.map(() => instance.vehicles)],
    senses: [...customers.map((): Sense => "="), ...fleetRows.map((): Sense => "<=")],
    tolerance: TOLERANCE,
    initialColumns: [...ownRoutes, ...hire],
    wholeCosts: false,
    price,
    lowerBound,
    allows: (uses) => uses.length <= instance.vehicles,
    routeOf: (rows) => toRoute(rows.map((row) => row + 1)),
    features,
  };
}

function requireServable({ sites, capacity }: RoutingInstance, { size, ready, due, lag }: Network): void {
  for (let node = 1; node < size; node++) {
    const start = Math.max(ready[node], ready[0] + lag[node]);
    const inTime = start <= due[node] && start + lag[node * size] <= due[0];
    if (inTime && sites[node].demand <= capacity) continue;
    const cause = inTime
      ? "its demand exceeds the capacity"
      : "no vehicle can meet its window and be back in time";
    throw new EdgewiseError(
      "unsolved",
      "infeasible",
      `No plan exists: customer ${sites[node].id} cannot be served, as ${cause}.`,
    );
  }
}

/** By a hash, whose rare clash only leaves one more route out of a pool that is not empty. */
function distinct(paths: number[][]): number[][] {
  const hashOf = (path: number[]): number =>
    path.reduce((hash, node) => Math.imul(hash ^ node, 0x9e3779b1) + 1, 0) >> 2;
  return [...new Map(paths.map((path) => [hashOf(path), path])).values()];
}
