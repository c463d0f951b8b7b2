import { checkPlan } from "../../../problems/vrp/check.ts";
import { vrp } from "../../../problems/vrp/index.ts";
import type { RoutingPlan as SolverPlan } from "../../../problems/vrp/routing.ts";
import { runPipeline } from "../../../solve/pipeline.ts";
import { NODE_LIMITS } from "../../../support/limits.ts";
import type { Column } from "../../column.ts";
import type { Use } from "../../plan.ts";
import { ensure } from "../ensure.ts";
import { type RoutingInstance, routingInput } from "./instance.ts";

export interface RoutingPlan {
  /** Customer numbers in visiting order, from the depot and back to it. */
  routes: number[][];
}

/** The routing search gets counted work by the pairs of customers, up to a ceiling that a time limit lifts. */
const MS_A_PAIR = 0.2;
const MOST_MS = 10_000;

/** The routing solver's plan, as each route's rows. Null if it leaves a customer out. */
export function searchRoutes(
  instance: RoutingInstance,
  seed: number,
  timeLimitMs = Infinity,
): number[][] | null {
  const isTimed = timeLimitMs < Infinity;
  const { solution } = runPipeline(vrp, routingInput(instance), {
    method: "best",
    seed,
    model: null,
    limits: NODE_LIMITS,
    budgetMs: Math.min(MS_A_PAIR * instance.sites.length ** 2, isTimed ? NODE_LIMITS.budgetMs : MOST_MS),
    ...(isTimed && { timeLimitMs: Math.max(1, timeLimitMs), host: { now: () => performance.now() } }),
  });
  const routes = (solution as SolverPlan).routes.map(({ stops }) => stops);
  return routes.flat().length === instance.sites.length - 1 ? routes : null;
}

export function routingPlan({ sites }: RoutingInstance, uses: Use<Column>[]): RoutingPlan {
  return { routes: uses.map(({ column }) => column.rows.flatMap((row) => sites[row + 1]?.id ?? [])) };
}

/** The total distance, by the routing solver's checker. */
export function checkRoutes(instance: RoutingInstance, { routes }: RoutingPlan): number {
  const stopOf = new Map(instance.sites.map(({ id }, at) => [id, at - 1]));
  const verdict = checkPlan(routingInput(instance), {
    routes: routes.map((route) => ({ vehicle: 0, stops: route.map((id) => stopOf.get(id) ?? -1) })),
  });
  ensure("objective" in verdict, "fault" in verdict ? verdict.fault : "");
  ensure(!verdict.shortfall, "a customer is not visited");
  return Number(verdict.objective.toPrecision(12));
}
