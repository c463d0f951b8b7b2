import { expect, it } from "vitest";
import { forSeeds, graphInput, randomEdges, solve, subsets } from "../subset-cases.ts";

function exactOptimum(size, edges) {
  let best = 0n;
  for (const side of subsets(size)) {
    const cut = edges.filter(([u, v]) => side.includes(u) !== side.includes(v));
    const value = cut.reduce((sum, edge) => sum + BigInt(edge[2]), 0n);
    if (value > best) best = value;
  }
  return Number(best);
}

it("is exact for whole weights that add up to nearly 2^53", () => {
  forSeeds(60, (random) => {
    const edges = randomEdges(random, 9, 26).map((ends, at) => [
      ...ends,
      random.pick([-1, 1, 1]) * (random.between(1, 3) + (at < 8 ? 2 ** 50 - 100 : 0)),
    ]);
    expect(solve("maxcut", graphInput(9, edges))).toMatchObject({
      objective: exactOptimum(9, edges),
      optimal: true,
    });
  });
});

it.each([
  ["another edge", 2],
  ["the same edge", 1],
])("keeps a small weight on %s between two huge ones that cancel", (_, end) => {
  const edges = [
    [0, 1, 1e17],
    [0, end, 5],
    [1, 0, -1e17],
  ];
  expect(solve("maxcut", graphInput(3, edges))).toMatchObject({ objective: 5, optimal: true });
});
