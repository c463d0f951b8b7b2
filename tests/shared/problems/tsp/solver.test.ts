import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ROUND_TRIP } from "../../../../shared/graph/instance-data.ts";
import { tsp } from "../../../../shared/problems/tsp/index.ts";
import { Random } from "../../../../shared/support/random.ts";
import { anyInput, costTable, graph, inputOf, matrix, optimum, points, solve } from "./cases.ts";

const open = (start = null, end = null) => ({ roundTrip: false, start, end });

function attempt(input, options) {
  try {
    return solve(input, options);
  } catch (error) {
    if (error.kind !== "unsolved") throw error;
    return error;
  }
}

function expectOptimal(input, budgetMs) {
  const best = optimum(input);
  const answer = attempt(input, { budgetMs });
  if (best === Infinity) expect(answer.code).toBe("no-solution-exists");
  else expect(Math.abs(answer.objective - best)).toBeLessThanOrEqual(1e-9 * Math.abs(best));
  return answer;
}

describe("against an exact recursion", () => {
  it("solves up to 12 cities exactly, whatever the budget", () => {
    const property = fc.property(anyInput(2, 12), (input) => expectOptimal(input, 0).optimal);
    fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("finds the optimum of 13 to 15 cities, or proves that there is no tour", () => {
    const property = fc.property(anyInput(13, 15), (input) => void expectOptimal(input, 30));
    fc.assert(property, { seed: 2, numRuns: 120 });
  });

  it("claims no more than is true when the budget is short", () => {
    const property = fc.property(anyInput(13, 14), fc.constantFrom(0.3, 0.6, 1.5), (input, budgetMs) => {
      const best = optimum(input);
      const answer = attempt(input, { budgetMs });
      if (answer.code === "no-solution-exists") expect(best).toBe(Infinity);
      if (answer.code) return;
      expect(answer.bound ?? -Infinity).toBeLessThanOrEqual(best + 1e-9 * Math.abs(best));
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});

describe("larger instances", () => {
  it("never makes a given tour worse, nor bounds above one", () => {
    const property = fc.property(anyInput(20, 150), (input) => {
      const first = attempt(input, { budgetMs: 8 });
      if (first.code) return;
      const next = solve(input, { budgetMs: 4, seed: 1, initial: first.solution });
      const slack = 1e-9 * Math.abs(next.objective);
      expect(next.objective).toBeLessThanOrEqual(first.objective);
      expect(first.bound ?? -Infinity).toBeLessThanOrEqual(next.objective + slack);
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });

  it.each([1e-10, 1, 1e10])("finds the optimum of a grid at scale %d", (scale) => {
    const grid = points(400, (city) => [(city % 20) * scale, Math.floor(city / 20) * scale]);
    const { objective, bound } = solve(inputOf(grid), { budgetMs: 60 });
    expect(objective / scale).toBeCloseTo(400, 6);
    expect(bound / scale).toBeGreaterThan(399);
  });

  it("bounds far-apart clusters closely", () => {
    const random = new Random(5);
    const clusters = points(300, (city) => [
      (city % 3) * 100 + random.float(),
      (city % 2) * 70 + random.float(),
    ]);
    expect(solve(inputOf(clusters), { budgetMs: 100 }).gap).toBeLessThan(0.02);
  });

  it("orders far-apart clusters well on a small budget", () => {
    const random = new Random(8);
    const centres = Array.from({ length: 12 }, () => [random.float() * 200, random.float() * 200]);
    const input = inputOf(points(1200, (city) => centres[city % 12].map((at) => at + random.normal())));
    const { bound } = solve(input, { budgetMs: 200 });
    for (const seed of [0, 1, 2])
      expect(solve(input, { budgetMs: 30, seed }).objective / bound).toBeLessThan(1.015);
  });

  it("proves the way there and back along a slanted line", () => {
    const line = points(300, (city) => [3 * ((city * 37) % 300), 4 * ((city * 37) % 300)]);
    expect(solve(inputOf(line))).toMatchObject({ objective: 2990, optimal: true });
  });

  it("comes close to its bound where huge prices bar most arcs", () => {
    const random = new Random(9);
    const isOpen = (from, to) => to === (from + 7) % 200 || random.float() < 0.03;
    const input = inputOf(matrix(200, (from, to) => (isOpen(from, to) ? random.float() * 1e-10 : 1e10)));
    expect(solve(input).gap).toBeLessThan(0.015);
  });

  it("finds a tour of a large sparse graph without overdrawing its budget", () => {
    const edges = Array.from({ length: 80_000 }, (_, at) => [
      at % 8000,
      (at + 1 + Math.floor(at / 8000) ** 2) % 8000,
      1 + (at % 97),
    ]);
    expect(solve(inputOf(graph(8000, edges)), { budgetMs: 100 }).usedMs).toBeLessThan(110);
  });

  it("walks a line from end to end, with each point there five times", () => {
    const line = points(500, (city) => [(city * 37) % 100, 0]);
    expect(solve(inputOf(line, open())).objective).toBe(99);
    expect(solve(inputOf(line, open(0, 100))).objective).toBe(198);
  });

  it("finds a cheap one-way tour hidden among dear arcs", () => {
    const random = new Random(6);
    const hidden = matrix(200, (from, to) => ((from + 7) % 200 === to ? 3 : random.between(4, 50)));
    expect(solve(inputOf(hidden))).toMatchObject({ objective: 600, optimal: true });
  });

  it.each([ROUND_TRIP, open(), open(0, 1)])("does as well on a nearly symmetric matrix, as %j", (route) => {
    const random = new Random(7);
    const cities = inputOf(
      points(250, () => [random.float(), random.float()]),
      route,
    );
    const { costs } = costTable(cities);
    const roads = inputOf(
      matrix(250, (from, to) => costs[from * 250 + to] * (1 + 1e-6 * random.float())),
      route,
    );
    const { objective, gap } = solve(roads, { budgetMs: 80 });
    expect(objective / solve(cities, { budgetMs: 40 }).objective).toBeLessThan(1.003);
    expect(gap).toBeLessThan(0.025);
  });

  it("keeps its bound valid when it merges crowds of rounded points", () => {
    // Each hop along the diagonal rounds to 1 and two hops to 3, so the best tour comes back by every place.
    const crowds = points(100, (city) => [city % 20, city % 20], "EUC_2D");
    const { bound, optimal } = solve(inputOf(crowds));
    expect(bound).toBeLessThanOrEqual(38);
    expect(optimal).toBe(false);
  });

  it("finds a knight's tour on the smallest budget", () => {
    const jumps = [];
    for (let from = 0; from < 144; from++) {
      for (let to = 0; to < from; to++) {
        const area = ((from % 12) - (to % 12)) * (Math.floor(from / 12) - Math.floor(to / 12));
        if (Math.abs(area) === 2) jumps.push([from, to]);
      }
    }
    expect(solve(inputOf(graph(144, jumps)), { budgetMs: 0 }).objective).toBe(144);
  });
});

describe("when no tour exists", () => {
  const loop = (from, count) =>
    Array.from({ length: count }, (_, step) => [from + step, from + ((step + 1) % count)]);
  const grid = loop(0, 49).flatMap(([cell]) => [
    [cell, cell % 7 < 6 ? cell + 1 : cell],
    [cell, cell < 42 ? cell + 7 : cell],
  ]);
  const twoLoops = [...loop(0, 20), ...loop(20, 20)];
  const spokes = [1, 11, 21].flatMap((arm) => [[0, arm], ...loop(arm, 10)]);

  it.each([
    ["a lone node", inputOf(graph(21, loop(0, 20))), "no arc leads into node 20"],
    ["two parts", inputOf(graph(40, twoLoops)), "node 20 cannot be reached from node 0"],
    ["a dead end", inputOf(graph(21, [...loop(0, 20), [5, 20]])), "node 20 is cut off but for node 5"],
    ["a one-way trap", inputOf(graph(40, [...twoLoops, [3, 25]], true)), "no way from node 20"],
    ["three arms", inputOf(graph(31, spokes), open()), "is cut off but for node 21"],
    ["an odd grid", inputOf(graph(49, grid)), "one of 25 nodes, such as node 0"],
    [
      "a column of nulls",
      inputOf(matrix(30, (_, to) => (to === 7 ? Infinity : 1))),
      "no arc leads into node 7",
    ],
  ])("names the cause for %s", (_, input, cause) => {
    expect(attempt(input)).toMatchObject({
      code: "no-solution-exists",
      message: expect.stringContaining(cause),
    });
  });

  it("says only that none was found if it cannot tell", () => {
    // The generalised Petersen graph GP(n, 2) has no tour when n is 5 more than a multiple of 6.
    const edges = loop(0, 101).flatMap(([a, b]) => [
      [a, b],
      [a, 101 + a],
      [101 + a, 101 + ((a + 2) % 101)],
    ]);
    expect(attempt(inputOf(graph(202, edges))).code).toBe("no-solution-found");
  });
});

describe("the checker", () => {
  const input = inputOf(
    graph(3, [
      [0, 1, 5],
      [1, 0, 2],
      [1, 2, 4],
    ]),
    open(0),
  );

  it("takes the cheapest of repeated edges", () => {
    expect(tsp.check(input, Int32Array.of(0, 1, 2))).toEqual({ objective: 6 });
  });

  it.each([
    [[0, 1], "node 2 is not visited"],
    [[0, 1, 1], "node 1 is visited twice"],
    [[2, 1, 0], "it does not start at node 0"],
    [
      [0, 2, 1],
      'there is no arc from node 0 to node 2 (with "stops", a route may pass nodes more than once)',
    ],
  ])("refuses %j", (order, fault) => {
    expect(tsp.check(input, Int32Array.from(order)).fault).toBe(fault);
  });

  it("measures half the equator between antipodes", () => {
    const opposite = inputOf(
      points(2, (city) => [0, 180 * city], "sphere"),
      open(),
    );
    expect(tsp.check(opposite, Int32Array.of(0, 1)).objective).toBeCloseTo(Math.PI * 6_371_008.8, 3);
  });
});
