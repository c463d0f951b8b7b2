/** Compiled against the installed package by scripts/check-install.sh. */
import { type Answer, createApp, selectColumns, solve } from "edgewise";
import { createClient } from "edgewise/client";

const app = await createApp({ keys: ["key"], log() {} });
const client = createClient({ url: "http://localhost", key: "key", fetch: app.request });
const graph = {
  edges: [
    { source: "a", target: "b" },
    { source: "b", target: "c" },
  ],
};

export const direct: Answer = await solve("mvc", graph, { method: "learned" });
export const mounted: Answer = await client.solve("mvc", graph, { method: "learned" });
export const selected: number[] = (await selectColumns({ duals: [2], candidates: [{ cost: 1, rows: [0] }] }))
  .selected;

export function mistakes(): void {
  // @ts-expect-error: there is no such problem
  solve("knapsack", graph);
  // @ts-expect-error: there is no such method
  client.solve("mvc", graph, { method: "fast" });
  // @ts-expect-error: the objective is a number
  direct.objective.toUpperCase();
}
