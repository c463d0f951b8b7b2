/**
 * Set partitioning over the routes that the search has passed through, as in Subramanian, Uchoa and Ochi (2013),
 * "A hybrid algorithm for a class of vehicle routing problems". They hand it to a MIP solver. Ours prices the
 * routes by a smoothed relaxation, and improves the best plan by ejection chains among the cheapest.
 */
import type { Work } from "../../../../support/work.ts";
import type { Parameters } from "../../parameters.ts";
import type { Search } from "../search.ts";
import { Exchange } from "./exchange.ts";
import { priceColumns } from "./prices.ts";
import type { Column } from "./route-pool.ts";

const FIRST_NODES = 10;
const NODES_GROWTH = 4;

export function recombine(search: Search, parameters: Parameters, work: Work): void {
  const { instance, plan, pool } = search;
  const { absenceCost, required } = instance;
  const leftOut = plan.stops.flatMap(({ id }): Column[] =>
    absenceCost[id] < required ? [{ kind: null, stops: [id], cost: absenceCost[id], reducedCost: 0.5 }] : [],
  );
  const routes = plan.routes.slice(0, plan.used).map(
    (route): Column => ({
      kind: route.kind,
      stops: route.stops().map(({ id }) => id),
      cost: route.cost,
      reducedCost: 0.5,
    }),
  );
  const current = [...routes, ...leftOut.filter(({ stops }) => plan.absent.has(stops[0]))];
  const isMissing = (stop: number): boolean => absenceCost[stop] === required && plan.absent.has(stop);
  const pooled = plan.missing > 0 ? pool.columns.filter(({ stops }) => !stops.some(isMissing)) : pool.columns;
  const columns = [...routes, ...leftOut, ...pooled];
  priceColumns(
    instance,
    columns,
    new Set(current),
    search.scales(parameters).cost,
    parameters,
    work.share(0.6),
  );

  // No plan that is better than this one holds a column whose reduced cost is above the sum of this one's.
  const gap = current.reduce((sum, { reducedCost }) => sum + Math.max(0, reducedCost), 0);
  const ranked = byReducedCost(
    columns.filter(({ reducedCost }) => reducedCost <= gap),
    work,
  );
  const kept = ranked.slice(0, Math.round(parameters.chainColumns * instance.size));
  const exchange = new Exchange(instance, kept, current, work);
  const credit = (gap * parameters.chainCredit) / current.length;
  let roots = kept;
  for (let nodes = FIRST_NODES; roots.length > 0 && !work.exhausted; nodes *= NODES_GROWTH)
    roots = roots.filter(
      (column) => !work.exhausted && exchange.tryFrom(column, nodes, Math.min(gap, credit)),
    );
  const chosen = [...new Set(exchange.owner)];
  search.adopt(
    chosen.flatMap((column) => (column?.kind ? [{ kind: column.kind, stops: column.stops }] : [])),
  );
  if (pool.full) pool.prune(byReducedCost(pooled, work)[pooled.length >> 2]?.reducedCost ?? 0);
}

function byReducedCost(columns: Column[], work: Work): Column[] {
  work.spend(columns.length * (60 + 14 * Math.log2(columns.length + 1)));
  return columns.toSorted((one, other) => one.reducedCost - other.reducedCost);
}
