import { expect, it } from "vitest";
import { tsp } from "../../../../shared/problems/tsp/index.ts";
import { readInstance } from "../../../../shared/solve/request.ts";
import { Random } from "../../../../shared/support/random.ts";
import { inputOf, matrix, points, solve } from "./cases.ts";

const generated = (name, size, seed = 1) => readInstance("tsp", tsp.generators[name](new Random(seed), size));

it("answers every generator, with any steered values and any stage off", () => {
  const random = new Random(1);
  for (const name of Object.keys(tsp.generators)) {
    const input = generated(name, 70);
    const usual = solve(input, { budgetMs: 8 });
    const steered = Object.entries(tsp.parameters).filter(([, { steered }]) => steered);
    const parameters = Object.fromEntries(steered.map(([key, { range }]) => [key, random.pick(range)]));
    const other = solve(input, {
      budgetMs: 4,
      parameters,
      without: [random.pick(tsp.stages)],
      initial: usual.solution,
    });
    expect(other.bound ?? 0).toBeLessThanOrEqual(other.objective);
    expect(usual.bound ?? 0).toBeLessThanOrEqual(other.objective);
    expect(usual.bound ?? 0).toBeGreaterThanOrEqual(0);
  }
});

it.each(["one-way-grid", "strip"])("finds a tour of a %s on the smallest budget", (name) => {
  for (let seed = 0; seed < 5; seed++)
    expect(solve(generated(name, 600, seed), { budgetMs: 0 }).solution.length).toBeGreaterThan(550);
});

it("comes within 1% of its bound on a flow shop", () => {
  expect(solve(generated("flow-shop", 300), { budgetMs: 30 }).gap).toBeLessThan(0.01);
});

it.each([0, 1])("sees past hubs, where arcs cost (from + 1) * (to + 1 + %d)", (shift) => {
  // By the rearrangement inequality, no assignment beats pairing the largest with the smallest.
  const least = Array.from({ length: 200 }, (_, from) => (from + 1) * (200 - from + shift)).reduce(
    (a, b) => a + b,
  );
  const { objective, bound } = solve(inputOf(matrix(200, (from, to) => (from + 1) * (to + 1 + shift))), {
    budgetMs: 60,
  });
  expect(objective / least).toBeLessThan(1.001);
  expect(bound / least).toBeGreaterThan(0.999);
});

it("tells apart whole numbers near 2^53, and calls only the least optimal", () => {
  const random = new Random(2);
  for (const size of [9, 14, 30]) {
    const small = matrix(size, () => random.below(20));
    const base = Math.floor(2 ** 52 / size);
    const best = solve(inputOf(small), { budgetMs: 30 });
    const { objective, bound, optimal } = solve(
      inputOf(matrix(size, (a, b) => base + small.costs[a * size + b])),
      {
        budgetMs: 10,
      },
    );
    expect(best.optimal).toBe(true);
    if (size <= 12) expect(optimal).toBe(true);
    if (optimal) expect(objective - size * base).toBe(best.objective);
    expect(bound - size * base).toBeLessThanOrEqual(best.objective);
  }
});

it("sums costs that cancel, and claims no optimum that rounding hid", () => {
  const input = inputOf(matrix(3, (from, to) => (to === (from + 1) % 3 ? [1e17, 5, -1e17][from] : 1)));
  expect(tsp.check(input, Int32Array.of(0, 1, 2))).toEqual({ objective: 5 });
  const { objective, optimal } = solve(input);
  expect(optimal).toBe(objective === 3);
});

it("says which start the search set out from", () => {
  const random = new Random(3);
  const input = inputOf(points(300, () => [random.float(), random.float()]));
  const good = solve(input, { budgetMs: 10 }).solution;
  expect(solve(input, { budgetMs: 10, initial: good }).startedFrom).toBe("initial");
  expect(solve(input, { budgetMs: 10, initial: random.shuffle(good.slice()) }).startedFrom).toBe("classical");
});

it("gives a larger matrix no smaller default budget", () => {
  const budgets = [100, 400, 700, 1000].map((size) =>
    tsp.defaultBudgetMs(tsp.build(inputOf(matrix(size, () => 1)))),
  );
  expect(budgets).toEqual(budgets.toSorted((a, b) => a - b));
  expect(budgets.at(-1)).toBe(1000);
});
