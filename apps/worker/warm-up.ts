import type { Models } from "../../shared/nn/model.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { type Job, runJob } from "../api/job.ts";

const SIZE = 40;
const BUDGET_MS = 1;

/** Runs each solver once, so that compiling it falls to start-up's CPU allowance and not to a request's. */
export function warmUp(models: Models, limits: Limits): void {
  const items = [...Array(SIZE).keys()];
  const edges = items.flatMap((node) => [1, 4, 10].map((step) => [node, (node + step) % SIZE]));
  const bodies: [Job["task"], object][] = [
    ["mvc", { edges }],
    ["maxcut", { edges }],
    ["tsp", { points: items.map((city) => [Math.sin(city * city), Math.cos(7 * city)]) }],
    ["setcover", { sets: edges }],
  ];
  for (const [task, body] of bodies) {
    const text = JSON.stringify({ ...body, budgetMs: BUDGET_MS });
    runJob({ task, body: new TextEncoder().encode(text), query: "" }, models, limits);
  }
}
