import type { Plan } from "./plan.ts";

/** What a typical leg between two stops costs and takes. Temperatures and penalties are multiples of these. */
export interface Scales {
  cost: number;
  time: number;
}

/** Depots' legs and fixed costs make moves between routes dearer, so the cost leans to the mean of all by `lean`. */
export function scalesOf(plan: Plan, lean: number): Scales {
  const { instance, stops, absent } = plan;
  let legCost = 0;
  let time = 0;
  let legs = 0;
  for (const { route, next, leg, legTime, service } of stops) {
    if (route === plan.nowhere || !next.isStop) continue;
    legCost += leg * route.costPerDistance;
    time += legTime + service;
    legs++;
  }
  const routesCost = plan.routes.reduce(
    (sum, { cost }) => sum + cost,
    instance.balance * plan.longestDuration(),
  );
  const perStop = routesCost / (stops.length - absent.size) || plan.totalCost / stops.length || 1;
  return { cost: (legCost / legs || perStop) ** (1 - lean) * perStop ** lean, time: time / legs || 1 };
}
