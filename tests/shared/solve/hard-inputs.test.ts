import { describe, expect, test } from "vitest";
import { Random } from "../../../shared/support/random.ts";
import { faultOf, solve } from "../formats/helpers.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("null in a matrix is no arc, not a free one", () => {
  const matrix = [
    [0, 5, null],
    [4, 0, 2],
    [7, 3, 0],
  ];
  expect(solve("tsp", JSON.stringify({ matrix, nodes: ["a", "b", "c"], start: "a" }))).toMatchObject({
    solution: ["a", "b", "c"],
    objective: 14,
  });
  expect(
    faultOf(() =>
      solve("tsp", {
        matrix: [
          [0, null],
          [1, 0],
        ],
      }),
    ).kind,
  ).toBe("unsolved");
});

test.each([
  ["zero distances", { matrix: times(30, (from) => times(30, (to) => (to === (from + 7) % 30 ? 0 : 5))) }, 0],
  ["equal points", { points: times(30, () => [7, 7]) }, 0],
  [
    "duplicate points",
    {
      points: times(
        30,
        (at) =>
          [
            [0, 0],
            [3, 0],
            [3, 4],
          ][at % 3],
      ),
    },
    12,
  ],
  ["collinear points", { points: times(30, (at) => [(at * 7) % 30, 1]) }, 58],
])("%s: zero is a cost, and each city is visited once", (_, body, objective) => {
  const answer = solve("tsp", body, { method: "best" });
  expect(answer.objective).toBe(objective);
  expect(answer.solution.toSorted((a, b) => a - b)).toEqual(times(30, (at) => at));
});

test("identical and antipodal coordinates", () => {
  const here = { lat: 48.1, lon: 11.3 };
  expect(solve("tsp", { points: [here, here] }).objective).toBe(0);
  const { objective } = solve("tsp", { points: [here, here, { lat: -48.1, lon: -168.7 }] });
  expect(objective).toBeCloseTo(2 * Math.PI * 6_371_008.8, 0);
});

describe("weights near 1e10 or 1e-10 give the quality of scale 1", () => {
  const bodies = {
    mvc: (draw, random) => ({
      nodes: times(30, (id) => ({ id, weight: draw() })),
      edges: times(120, (at) => [at % 30, (at + random.between(1, 29)) % 30]),
    }),
    maxcut: (draw, random) => ({ edges: times(90, () => [random.below(24), random.below(24), draw()]) }),
    tsp: (draw) => ({ points: times(30, () => [draw(), draw()]) }),
    setcover: (draw, random) => ({
      sets: times(40, () => ({ cost: draw(), elements: times(5, () => random.below(30)) })),
    }),
  };
  test.each(Object.keys(bodies))("%s", (problem) => {
    const [plain, ...scaled] = [1, 1e10, 1e-10].map((scale) => {
      const random = new Random(5);
      const body = bodies[problem](() => (0.1 + random.float()) * scale, random);
      return solve(problem, JSON.stringify(body), { method: "best", budgetMs: "20" }).objective / scale;
    });
    for (const objective of scaled) expect(objective).toBeCloseTo(plain, 6);
  });
});

describe("tiny instances get the exact answer at once", () => {
  const clique = (size) => ({
    nodes: times(size, (id) => id),
    edges: times(size, (u) => times(u, (v) => [u, v])).flat(),
  });
  const corners = [
    [0, 0],
    [3, 4],
    [3, 0],
    [0, 4],
  ];
  test.each([0, 1, 2, 3, 4])("%d nodes", (size) => {
    const cases = [
      ["mvc", clique(size), Math.max(0, size - 1)],
      ["maxcut", clique(size), Math.floor(size ** 2 / 4)],
      ["tsp", { points: corners.slice(0, size) }, [0, 0, 10, 12, 14][size]],
      ["setcover", { sets: times(size, (at) => [at, (at + 1) % size]) }, Math.ceil(size / 2)],
    ];
    for (const [problem, body, objective] of cases) {
      const answer = solve(problem, body, { method: "best", budgetMs: "50" });
      expect(answer).toMatchObject({ problem, objective, optimal: true, gap: 0 });
      expect(answer.usedMs).toBeLessThan(2);
    }
  });

  test("a graph that reduces to nothing", () => {
    const answer = solve(
      "mvc",
      { edges: times(100, (at) => [at, at + 1]) },
      { method: "best", budgetMs: "50" },
    );
    expect(answer).toMatchObject({ objective: 50, optimal: true });
    expect(answer.usedMs).toBeLessThan(2);
  });
});

test("a loop forces its node into a cover and adds nothing to a cut", () => {
  const text = "a a 9\na b 1\nb c 1\nb d 1\n";
  expect(solve("mvc", text).solution.toSorted()).toEqual(["a", "b"]);
  expect(solve("maxcut", text).objective).toBe(3);
});

test("repeated edges count once in a cover, add up in a cut and give the cheapest in a tour", () => {
  const edges = [
    ["a", "b", 5],
    ["b", "a", 2],
    ["b", "c", 1],
    ["c", "a", 1],
  ];
  expect(
    ["mvc", "maxcut", "tsp"].map((problem) => solve(problem, { edges, directed: false }).objective),
  ).toEqual([2, 8, 4]);
});
