import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { Random } from "../../../shared/support/random.ts";
import {
  graphInput,
  inputOf,
  randomEdges,
  randomSets,
  setsInput,
  solve,
  subsets,
  times,
  WEIGHTS,
} from "./subset-cases.ts";

function* orders(items) {
  if (items.length <= 1) yield Int32Array.from(items);
  else
    for (const item of items)
      for (const rest of orders(items.filter((other) => other !== item))) yield Int32Array.of(item, ...rest);
}

/** For each problem: how to draw an instance of a size, and every solution that it might have. */
const KITS = {
  mvc: {
    small: 11,
    candidates: subsets,
    draw: (random, size, weight, degree) =>
      graphInput(
        size,
        [...randomEdges(random, size, degree * size), ...times(size && random.below(2), () => [0, 0])],
        times(size, weight),
      ),
  },
  maxcut: {
    small: 11,
    candidates: subsets,
    draw: (random, size, weight, degree) =>
      graphInput(
        size,
        randomEdges(random, size, degree * size).map((ends) => [
          ...ends,
          weight() * (random.below(4) ? 1 : -1),
        ]),
      ),
  },
  setcover: {
    small: 11,
    candidates: subsets,
    draw: (random, size, weight, degree) =>
      setsInput(size, randomSets(random, size, size, 2 * degree), times(size, weight)),
  },
  tsp: {
    small: 6,
    candidates: (size) => orders(times(size, (city) => city)),
    draw: (random, size, weight) => {
      const costs = Float64Array.from(times(size * size, weight));
      if (random.below(2))
        costs.forEach((cost, at) => {
          costs[(at % size) * size + Math.floor(at / size)] = cost;
        });
      return inputOf(
        { kind: "matrix", size, costs },
        { roundTrip: random.below(2) === 0, start: null, end: null },
      );
    },
  },
};

const seeds = fc.integer({ min: 0, max: 1e6 });
const kinds = fc.constantFrom(...Object.values(WEIGHTS));

afterEach(() => {
  vi.restoreAllMocks();
});

describe.each(POLICY_PROBLEM_NAMES)("%s", (name) => {
  const problem = PROBLEMS[name];
  const kit = KITS[name];
  const sign = problem.sense === "min" ? 1 : -1;
  const expectNoWorse = (value, than) =>
    expect(sign * (value - than)).toBeLessThanOrEqual(1e-9 * Math.abs(than));

  function draw(seed, size, kind = WEIGHTS.whole, scale = 1, degree = 5) {
    const random = new Random(seed);
    return kit.draw(random, size, () => kind(random) * scale, degree);
  }

  function feasible(input, size) {
    return [...kit.candidates(size)]
      .map((solution) => ({ solution, ...problem.check(input, solution) }))
      .filter((verdict) => "objective" in verdict)
      .sort((first, second) => sign * (first.objective - second.objective));
  }

  it("finds and proves the optimum of brute force, and claims no more on a small budget", () => {
    const sizes = fc.integer({ min: 1, max: kit.small });
    const property = fc.property(
      seeds,
      sizes,
      kinds,
      fc.integer({ min: 1, max: 5 }),
      (seed, size, kind, degree) => {
        const input = draw(seed, size, kind, 1, degree);
        const all = feasible(input, size);
        const optimum = all[0].objective;
        const answer = solve(name, input, { budgetMs: 50, seed });
        expectNoWorse(answer.objective, optimum);
        expect(answer).toMatchObject({ optimal: true, gap: 0, bound: answer.objective });
        const rushed = solve(name, input, { budgetMs: 0, initial: all.at(-1).solution });
        expectNoWorse(rushed.bound ?? optimum, optimum);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 120 });
  });

  it.each([0, 1, 2, 3, 4])("answers %i items exactly, whatever the budget", (size) => {
    const answer = solve(name, draw(size, size), { budgetMs: 0 });
    expect(answer.optimal).toBe(true);
    expect(answer.usedMs).toBeLessThan(0.25);
  });

  it("keeps its bound below what a longer search finds, at every budget", () => {
    const property = fc.property(seeds, fc.integer({ min: 20, max: 150 }), kinds, (seed, size, kind) => {
      const input = draw(seed, size, kind, 1, 1 + (seed % 6));
      const answers = [0, 0.5, 2, 8].map((budgetMs) => solve(name, input, { budgetMs, seed }));
      for (const { bound, objective, solution, gap } of answers) {
        expect(problem.check(input, solution)).toEqual({ objective });
        if (bound === null) continue;
        expect(gap).toBeCloseTo(Math.abs(objective - bound) / Math.abs(objective), 12);
        for (const other of answers) expectNoWorse(bound, other.objective);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
  });

  it("gives the same answer to the same request, and ends under a frozen clock", () => {
    const input = draw(3, 300);
    const first = solve(name, input, { budgetMs: 10, seed: 7 });
    const clocks = [
      vi.spyOn(Date, "now").mockReturnValue(0),
      vi.spyOn(performance, "now").mockReturnValue(0),
    ];
    const second = solve(name, input, { budgetMs: 10, seed: 7 });
    for (const clock of clocks) expect(clock).not.toHaveBeenCalled();
    expect(second).toEqual(first);
  });

  it("spends its budget unless it has a proof, and overdraws one that is too small", () => {
    const input = draw(4, 400);
    const { usedMs, optimal } = solve(name, input, { budgetMs: 20 });
    expect(optimal).toBe(false);
    expect(usedMs).toBeGreaterThan(18);
    expect(usedMs).toBeLessThan(22);
    expect(solve(name, input, { budgetMs: 0.001 }).usedMs).toBeGreaterThan(0.001);
  });

  it("never makes `initial` worse, and improves a poor one", () => {
    const input = draw(5, 400);
    const poor = solve(name, input, { budgetMs: 0 });
    const good = solve(name, input, { budgetMs: 30, initial: poor.solution });
    expect(sign * good.objective).toBeLessThan(sign * poor.objective);
    for (const budgetMs of [0, 1, 5]) {
      const resumed = solve(name, input, { budgetMs, seed: 1, initial: good.solution });
      expect(resumed).toMatchObject({ startedFrom: "initial", model: null });
      expect(sign * resumed.objective).toBeLessThanOrEqual(sign * good.objective);
    }
  });

  it("refuses an `initial` that is no solution", () => {
    for (const initial of [Int32Array.of(1, 1), Int32Array.of(9)]) {
      expect(() => solve(name, draw(6, 9), { initial })).toThrow(
        expect.objectContaining({ kind: "invalid", code: "invalid-initial" }),
      );
    }
  });

  it.each([1e10, 1e-10])("does as well with weights times %d", (scale) => {
    for (const kind of [WEIGHTS.whole, WEIGHTS.real]) {
      const plain = solve(name, draw(7, 60, kind), { budgetMs: 30 });
      const scaled = solve(name, draw(7, 60, kind, scale), { budgetMs: 30 });
      expect(scaled.objective / scale / plain.objective).toBeCloseTo(1, 2);
    }
  });
});
