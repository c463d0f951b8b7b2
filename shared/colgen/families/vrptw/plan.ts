import type { Column } from "../../column.ts";
import type { Use } from "../../plan.ts";
import { ensure } from "../ensure.ts";
import { distance, type RoutingInstance, type Site } from "./instance.ts";

export interface RoutingPlan {
  /** Customer numbers in visiting order, from the depot and back to it. */
  routes: number[][];
}

const SLACK = 1e-6;

export function routingPlan({ sites }: RoutingInstance, uses: Use<Column>[]): RoutingPlan {
  return { routes: uses.map(({ column }) => column.rows.flatMap((row) => sites[row + 1]?.id ?? [])) };
}

/** Drives every route on the instance's own data, and returns the total distance. */
export function checkRoutes({ sites, capacity, vehicles }: RoutingInstance, { routes }: RoutingPlan): number {
  const [depot, ...customers] = sites;
  const waiting = new Map(customers.map((site) => [site.id, site]));
  ensure(routes.length <= vehicles, `it needs ${routes.length} of ${vehicles} vehicles`);
  let total = 0;
  for (const route of routes) {
    let here: Site = depot;
    let leaves = depot.ready;
    let load = 0;
    for (const id of route) {
      const site = waiting.get(id);
      ensure(site, `customer ${id} is unknown or visited twice`);
      waiting.delete(id);
      const start = Math.max(site.ready, leaves + distance(here, site));
      ensure(start <= site.due + SLACK, `customer ${id} is reached too late`);
      total += distance(here, site);
      load += site.demand;
      leaves = start + site.service;
      here = site;
    }
    total += distance(here, depot);
    ensure(leaves + distance(here, depot) <= depot.due + SLACK, `the route to ${here.id} returns too late`);
    ensure(load <= capacity + SLACK, `the route to ${here.id} is overloaded`);
  }
  ensure(waiting.size === 0, `customer ${[...waiting.keys()][0]} is not visited`);
  return Math.round(10 * total) / 10;
}
