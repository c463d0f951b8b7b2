import { describe, expect, it } from "vitest";
import { PROBLEMS } from "../../../../shared/problems/index.ts";
import { prepareRequest, runRequest, solveRequest } from "../../../../shared/solve/request.ts";
import { WORKER_LIMITS } from "../../../../shared/support/limits.ts";
import { Random } from "../../../../shared/support/random.ts";
import { forSeeds, graphInput, randomEdges, solve, times, WEIGHTS } from "../subset-cases.ts";

const request = (problem, body, options = {}) => ({
  problem,
  body,
  options,
  models: new Map(),
  limits: WORKER_LIMITS,
});
const ask = (...parts) => solveRequest(request(...parts));

const pairsOf = (size, keep) =>
  times(size, (a) => times(a, (b) => [a, b]))
    .flat()
    .filter(keep);

/** Whether the nodes of a bit mask are a solution. */
const RULES = {
  mvc: (has, edges) => edges.every(([a, b]) => has(a) || has(b)),
  mis: (has, edges) => !edges.some(([a, b]) => has(a) && has(b)),
  clique: (has, _edges, apart) => !apart.some(([a, b]) => has(a) && has(b)),
};

/** The optimum in BigInt, or null if there is no solution. */
function bruteForce(name, edges, weights, { include = [], exclude = [] }) {
  const listed = new Set(edges.map(String));
  const apart = pairsOf(weights.length, (pair) => !listed.has(String(pair)));
  let best = null;
  for (let mask = 0; mask < 1 << weights.length; mask++) {
    const has = (node) => (mask >> node) & 1;
    if (!include.every(has) || exclude.some(has) || !RULES[name](has, edges, apart)) continue;
    const weight = weights.reduce((sum, one, node) => sum + BigInt(has(node) * one), 0n);
    if (best === null || (name === "mvc" ? weight < best : weight > best)) best = weight;
  }
  return best;
}

describe.each(["mvc", "mis", "clique"])("%s", (name) => {
  const sign = name === "mvc" ? 1 : -1;

  it("proves the optimum of brute force, with forced nodes and weights that add up to nearly 2^53", () => {
    forSeeds(120, (random) => {
      const size = random.between(1, 10);
      const density = random.float();
      const edges = [
        ...pairsOf(size, () => random.float() < density),
        ...times(random.below(2), () => [0, 0]),
      ];
      const huge = random.pick([0, 9e14]);
      const weights = times(size, () => random.below(2) * huge + random.below(4));
      const order = random.shuffle(times(size, (node) => node));
      const forcing = {
        include: order.splice(0, random.below(3)),
        exclude: order.splice(0, random.below(3)),
      };
      const body = { nodes: weights.map((weight, id) => ({ id, weight })), edges };
      const optimum = bruteForce(name, edges, weights, forcing);
      if (optimum === null) {
        expect(() => ask(name, body, forcing)).toThrow(expect.objectContaining({ code: "contradiction" }));
        return;
      }
      const answer = ask(name, body, forcing);
      expect(answer).toMatchObject({ objective: Number(optimum), bound: Number(optimum), optimal: true });
      const rushed = ask(name, body, { ...forcing, budgetMs: 0, initial: answer.solution });
      expect(rushed.objective).toBe(answer.objective);
    });
  });

  it("answers validly with any stages off and any parameters in their ranges", () => {
    const { generators, parameters, stages } = PROBLEMS[name === "clique" ? name : "mvc"];
    const random = new Random(name.length);
    for (const generate of Object.values(generators)) {
      const prepared = prepareRequest(
        request(name, generate(random, 130), { budgetMs: 4, method: "classical" }),
      );
      const drawn = Object.entries(parameters).map(([key, { range, value }]) => [
        key,
        random.pick([...range, value]),
      ]);
      const without = stages.filter(() => random.float() < 0.2);
      const answers = [
        runRequest(prepared),
        runRequest(prepared, { without, parameters: Object.fromEntries(drawn) }),
      ];
      for (const { bound } of answers) {
        for (const { objective } of answers) expect(sign * bound).toBeLessThanOrEqual(sign * objective);
      }
      expect(answers[1].stages.filter((stage) => without.includes(stage.name))).toEqual([]);
    }
  });
});

describe("forced nodes", () => {
  const body = {
    edges: [
      ["a", "b"],
      ["b", "c"],
      ["d", "d"],
    ],
  };

  it.each([
    ["mvc", { exclude: ["b", "a"] }, '"exclude" lists "a" and "b", which share an edge'],
    ["mis", { include: ["d"] }, '"include" lists "d", which has an edge to itself'],
    ["clique", { include: ["a", "b", "c"] }, '"include" lists "a" and "c", but no edge joins them'],
    ["mis", { include: ["a"], exclude: ["a"] }, '"a" is in both'],
    ["clique", { exclude: ["z"] }, '"exclude" holds "z"'],
    ["mvc", { include: ["a"], initial: ["b", "d"] }, 'it lacks "a"'],
    ["mis", { initial: ["a", "b"] }, 'both ends of the edge from "a" to "b"'],
    ["clique", { initial: ["a", "c"] }, 'no edge joins "a" and "c"'],
    ["clique", { exclude: ["a"], initial: ["a"] }, 'it holds "a"'],
  ])("%s refuses %j by name", (name, options, message) => {
    expect(() => ask(name, body, options)).toThrow(message);
  });
});

it("keeps an independent set's bound true beside a weight that swamps it", () => {
  const nodes = [1e18, 3, 5].map((weight, id) => ({ id, weight }));
  const answer = ask("mis", {
    nodes,
    edges: [
      [0, 0],
      [1, 2],
    ],
  });
  expect(answer.objective).toBe(5);
  expect(answer.bound).toBeGreaterThanOrEqual(5);
});

it("finds the same clique by its own search as by covering the complement", () => {
  forSeeds(15, (random) => {
    const weights = times(90, () => random.pick([WEIGHTS.whole, WEIGHTS.cents])(random));
    const density = 0.1 + 0.38 * random.float();
    const joined = times(90 * 90, () => random.float() < density);
    const [edges, others] = [true, false].map((wanted) =>
      pairsOf(90, ([a, b]) => joined[90 * a + b] === wanted),
    );
    const direct = solve("clique", graphInput(90, edges, weights), { budgetMs: 30 });
    const covered = solve("mis", graphInput(90, others, weights), {
      budgetMs: 30,
      without: ["degeneracy-branching"],
    });
    expect([direct.optimal, covered.optimal]).toEqual([true, true]);
    expect(direct.objective).toBeCloseTo(covered.objective, 6);
  });
});

it("proves a clique that hides among 100,000 nodes of higher degree", () => {
  const random = new Random(0);
  const hidden = pairsOf(5, () => true).map((ends) => ends.map((node) => 99_995 + node));
  const answer = solve("clique", graphInput(100_000, [...randomEdges(random, 99_995, 400_000), ...hidden]));
  expect(answer).toMatchObject({ objective: 5, optimal: true });
});

it("does better on a sparse weighted graph by max-product than by the greedy start", () => {
  const random = new Random(0);
  const input = graphInput(
    2000,
    randomEdges(random, 2000, 10_000),
    times(2000, () => WEIGHTS.whole(random)),
  );
  const only = (...names) => ({
    budgetMs: 40,
    without: PROBLEMS.mvc.stages.filter((stage) => !names.includes(stage)),
  });
  const [greedy, propagated] = [only(), only("max-product")].map(
    (options) => solve("mis", input, options).objective,
  );
  expect(propagated).toBeGreaterThan(1.02 * greedy);
});
