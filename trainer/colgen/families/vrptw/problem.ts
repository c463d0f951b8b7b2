import type { Column, ColumnProblem } from "../../column.ts";
import { distance, type RoutingInstance } from "./instance.ts";
import { type Label, Labelling } from "./labelling.ts";
import { buildNetwork } from "./network.ts";

export interface RoutingOptions {
  /** Customers in each ng-set. As many as there are customers gives elementary routes. */
  ngSize?: number;
}

const TOLERANCE = 1e-5;
/** Sweeps in one pricing round, each without the customers of the best routes so far. */
const ROUNDS = 8;
const ROUTES_A_SWEEP = 100;

/** Set partitioning over ng-routes. Row r is customer r + 1, and a column lists its rows in visiting order. */
export function routingProblem(
  instance: RoutingInstance,
  { ngSize = 8 }: RoutingOptions = {},
): ColumnProblem {
  const { sites, capacity } = instance;
  const [depot, ...customers] = sites;
  const forward = new Labelling(buildNetwork(instance, ngSize, false));
  const backward = new Labelling(buildNetwork(instance, ngSize, true));

  const toRoute = (rows: number[]): Column => {
    const { length, size } = forward.network;
    let cost = 0;
    let last = 0;
    for (const row of rows) {
      cost += length[last * size + row + 1];
      last = row + 1;
    }
    return { cost: Math.round(10 * (cost + length[last * size])) / 10, rows };
  };

  /** The best improving routes of a finished sweep, and whether capacity ruled any out. */
  const harvest = (labelling: Labelling, fixedCost: number): { routes: Column[]; overloaded: boolean } => {
    const closings: { label: Label; cost: number }[] = [];
    let overloaded = false;
    for (const labels of labelling.labels) {
      for (const label of labels) {
        const cost = fixedCost + labelling.closingCost(label);
        if (cost >= -TOLERANCE) continue;
        if (label.load > capacity) overloaded = true;
        else closings.push({ label, cost });
      }
    }
    const best = closings.sort((a, b) => a.cost - b.cost).slice(0, ROUTES_A_SWEEP);
    const routes = best.map(({ label }) => {
      const rows: number[] = [];
      for (let at = label; at.parent; at = at.parent) rows.push(at.node - 1);
      return toRoute(labelling === forward ? rows.reverse() : rows);
    });
    return { routes, overloaded };
  };

  const price = (duals: ArrayLike<number>): Column[] => {
    const prizes = Float64Array.from(sites, (_, node) => (node === 0 ? 0 : duals[node - 1]));
    const pool = new Map<string, Column>();
    for (let round = 0; round < ROUNDS; round++) {
      const found = [forward, backward].flatMap((labelling) => {
        labelling.sweep(prizes, "quick");
        return harvest(labelling, 0).routes;
      });
      if (found.length === 0) break;
      for (const route of found) pool.set(String.fromCharCode(...route.rows), route);
      for (const row of found[0].rows) prizes[row + 1] = -Infinity;
    }
    if (pool.size > 0) return [...pool.values()];

    backward.sweep(prizes, "uncapacitated");
    const { routes, overloaded } = harvest(backward, 0);
    if (routes.length > 0 || !overloaded) return routes;
    forward.sweep(prizes, "exact", backward);
    return harvest(forward, 0).routes;
  };

  const features = ({ rows }: Column): number[] => {
    let time = depot.ready;
    let load = 0;
    let last = { ...depot, service: 0 };
    for (const site of rows.map((row) => customers[row])) {
      time = Math.max(site.ready, time + last.service + distance(last, site));
      load += site.demand;
      last = site;
    }
    const home = time + last.service + distance(last, depot);
    return [(home - depot.ready) / (depot.due - depot.ready), load / capacity];
  };

  return {
    rhs: customers.map(() => 1),
    senses: customers.map(() => "="),
    tolerance: TOLERANCE,
    initialColumns: customers.map((_, row) => toRoute([row])),
    price,
    features,
  };
}
