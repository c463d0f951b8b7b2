import type { Plan } from "./plan.ts";

const SAMPLED = 200;

/** What a strategy sees of an instance and its current plan. No value depends on a unit. */
export function featuresOf(plan: Plan): { size: number } & Record<string, number> {
  const { instance, stops, absent, used } = plan;
  const sample = <Item>(items: Item[], count: number): Item[] => {
    const taken = Math.min(SAMPLED, count);
    return Array.from({ length: taken }, (_, at) => items[Math.floor((at * count) / taken)]);
  };
  const mean = <Item>(items: Item[], of: (item: Item) => number): number =>
    items.reduce((sum, item) => sum + of(item), 0) / items.length || 0;
  const someStops = sample(stops, stops.length);
  const routes = sample(plan.routes, used);
  const capacityOf = (kind: { index: number } | null) =>
    instance.capacity[(kind?.index ?? 0) * instance.measures];
  const routeTime = mean(routes, ({ busy }) => busy);
  const inner = someStops.filter(({ route, next }) => route !== plan.nowhere && next.isStop);
  const innerLeg = mean(inner, ({ leg }) => leg) || 1;
  return {
    size: Math.log(stops.length),
    routeLength: Math.log1p(mean(routes, ({ length }) => length)),
    fill: mean(routes, ({ room, kind }) => 1 - room / capacityOf(kind)),
    demandSpread: mean(someStops, ({ demand }) => Math.abs(demand * plan.perDemand - 1)),
    windowTightness: mean(someStops, ({ open, close }) => routeTime / (routeTime + close - open)),
    fleetUsed: used / plan.spare.reduce((sum, count) => sum + count, used) || 0,
    kinds: Math.log(instance.kinds.length),
    fixedCostShare: mean(routes, ({ kind, cost }) => (kind?.fixedCost ?? 0) / cost || 0),
    depotLegShare: mean(routes, ({ start, end, distance }) => (start.leg + end.previous.leg) / distance || 0),
    legSpread: mean(inner, ({ leg }) => Math.abs(leg / innerLeg - 1)),
    absentShare: absent.size / stops.length,
    balanceShare:
      (instance.balance * plan.longestDuration()) /
        (plan.totalCost + instance.balance * plan.longestDuration()) || 0,
  };
}
