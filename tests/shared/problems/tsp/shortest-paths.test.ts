import { expect, it } from "vitest";
import { roadsOf, ShortestPaths } from "../../../../shared/graph/shortest-paths.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { Random } from "../../../../shared/support/random.ts";
import { closure, costTable, graph } from "./cases.ts";

it("agrees with Floyd and Warshall, and walks paths of those costs", () => {
  const random = new Random(1);
  for (let run = 0; run < 40; run++) {
    const edges = Array.from({ length: 45 }, () => [random.below(20), random.below(20), random.below(6)]);
    const data = graph(20, edges, run % 2 === 0);
    const [direct, shortest] = [costTable({ data }).costs, closure(data).costs];
    const paths = new ShortestPaths(roadsOf(data).outgoing, NODE_LIMITS);
    const stops = Int32Array.from({ length: 6 }, () => random.below(20));
    paths.matrix(stops).costs.forEach((cost, pair) => {
      const [from, to] = [stops[Math.floor(pair / 6)], stops[pair % 6]];
      expect(cost).toBe(shortest[from * 20 + to]);
      if (cost === Infinity) return;
      const path = paths.through([from, to]);
      expect([path[0], path.at(-1)]).toEqual([from, to]);
      expect(path.slice(1).reduce((sum, node, at) => sum + direct[path[at] * 20 + node], 0)).toBe(cost);
    });
  }
});

it("refuses negative costs, and searches that pass the largest budget", () => {
  expect(() => roadsOf(graph(2, [[0, 1, -1]]))).toThrow("One costs -1");
  const line = Array.from({ length: 999 }, (_, node) => [node, node + 1]);
  const paths = new ShortestPaths(roadsOf(graph(1000, line)).outgoing, { ...NODE_LIMITS, budgetMs: 1 });
  expect(() => paths.through(Array.from({ length: 100 }, (_, leg) => 999 * (leg % 2)))).toThrow("limit");
});
