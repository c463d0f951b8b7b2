import { describe, expect, it } from "vitest";
import { maxcut } from "../../../../shared/problems/maxcut/index.ts";
import { Random } from "../../../../shared/support/random.ts";
import { solve as solveBody } from "../../formats/helpers.ts";
import { forSeeds, graphInput, randomEdges, solve, times } from "../subset-cases.ts";

/** Edges that mostly attract, and a hub with an edge to most nodes. Small weights make many ties. */
function withHub(random, size, repulsive, heaviest) {
  const bonds = randomEdges(random, size, 3 * size).map((ends) => [
    ...ends,
    random.between(1, heaviest) * (random.float() < repulsive ? 1 : -1),
  ]);
  const fields = times(size, (node) => [node, size, random.between(-3 * heaviest, 3 * heaviest)]);
  return graphInput(size + 1, [...bonds, ...fields]);
}

describe("roof duality", () => {
  it("keeps the optimum of exact search, and bounds it", () => {
    forSeeds(150, (random) => {
      const input = withHub(
        random,
        random.between(8, 26),
        random.pick([0.05, 0.2, 0.6]),
        random.pick([1, 9]),
      );
      const exact = solve("maxcut", input, { budgetMs: 100, without: ["roof-duality", "node-elimination"] });
      expect(exact.optimal).toBe(true);
      const without = random.pick([[], ["node-elimination"]]);
      expect(solve("maxcut", input, { budgetMs: 100, without }).objective).toBe(exact.objective);
      const unsearched = [...without, "russian-doll", "race", "memetic", "annealing"];
      expect(solve("maxcut", input, { without: unsearched }).bound).toBeGreaterThanOrEqual(exact.objective);
    });
  });

  it.each([1, 20])("alone solves a large submodular instance with weights up to %i", (heaviest) => {
    const without = maxcut.stages.filter((stage) => stage !== "roof-duality");
    expect(solve("maxcut", withHub(new Random(1), 3000, 0, heaviest), { without }).optimal).toBe(true);
  });
});

it("finds the best assignment behind a QUBO's penalties", () => {
  const random = new Random(4);
  const size = 12;
  const costs = times(size * size, () => random.between(1, 100));
  // The least cost of giving the first rows each set of columns.
  const least = [0];
  for (let used = 1; used < 1 << size; used++) {
    const columns = times(size, (column) => column).filter((column) => (used >> column) & 1);
    const row = (columns.length - 1) * size;
    least[used] = Math.min(...columns.map((column) => least[used ^ (1 << column)] + costs[row + column]));
  }
  const clash = (a, b) => a % size === b % size || Math.floor(a / size) === Math.floor(b / size);
  const quadratic = costs.flatMap((_, a) => times(a, (b) => [a, b, 2000]).filter(([, b]) => clash(a, b)));
  const linear = costs.map((cost, at) => [at, cost - 2000]);
  expect(
    solveBody("qubo", { linear, quadratic, offset: 2000 * size, budgetMs: 50 }, { method: "classical" })
      .objective,
  ).toBe(least.at(-1));
});

it.each(Object.keys(maxcut.generators))(
  "answers %s validly with parameters anywhere in their ranges",
  (name) => {
    forSeeds(3, (random) => {
      const { edges } = maxcut.generators[name](random, 100);
      const input = graphInput(1 + Math.max(...edges.map(([, high]) => high)), edges);
      const ends = Object.entries(maxcut.parameters).map(([key, { range }]) => [key, random.pick(range)]);
      const odd = solve("maxcut", input, { budgetMs: 3, parameters: Object.fromEntries(ends) });
      const usual = solve("maxcut", input, { budgetMs: 3 });
      expect(odd.bound).toBeGreaterThanOrEqual(usual.objective);
      expect(usual.bound).toBeGreaterThanOrEqual(odd.objective);
      expect(odd.usedMs).toBeLessThan(6);
    });
  },
);
