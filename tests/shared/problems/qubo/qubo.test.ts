import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { startNodeBackend } from "../../../../node/backend.ts";
import { loadModels } from "../../../../node/models.ts";
import { Random } from "../../../../shared/support/random.ts";
import { solve } from "../../formats/helpers.ts";
import { forSeeds, randomEdges, subsets, times, WEIGHTS } from "../subset-cases.ts";

function draw(random, size, vartype, kind) {
  const weight = () => kind(random) * random.pick([-1, 1]);
  return {
    linear: times(size, (variable) => [variable, weight()]),
    quadratic: randomEdges(random, size, 3 * size).map((pair) => [...pair, weight()]),
    offset: weight(),
    vartype,
  };
}

function energyOf({ linear, quadratic, offset = 0, vartype }, atOne) {
  const value = (variable) => (atOne.includes(variable) ? 1 : vartype === "spin" ? -1 : 0);
  const terms = [
    ...linear.map(([v, h]) => h * value(v)),
    ...quadratic.map(([u, v, j]) => j * value(u) * value(v)),
  ];
  return terms.reduce((sum, term) => sum + term, offset);
}

const minimumOf = (body) =>
  Math.min(...[...subsets(body.linear.length)].map((atOne) => energyOf(body, atOne)));

describe.each(["binary", "spin"])("%s variables", (vartype) => {
  it("get the minimum of brute force, with a proof", () => {
    forSeeds(60, (random) => {
      const kind = random.pick([WEIGHTS.few, WEIGHTS.whole, WEIGHTS.real]);
      const body = draw(random, random.between(1, 9), vartype, kind);
      const answer = solve("qubo", body);
      expect(answer.objective).toBeCloseTo(minimumOf(body), 9);
      expect(answer.objective).toBeCloseTo(energyOf(body, answer.solution), 9);
      expect(answer).toMatchObject({ optimal: true, bound: answer.objective, gap: 0 });
    });
  });

  it("get a whole lower bound, and keep a good `initial`", () => {
    forSeeds(3, (random) => {
      const body = draw(random, 300, vartype, WEIGHTS.whole);
      const good = solve("qubo", { ...body, budgetMs: 20 }, { method: "classical" });
      const rushed = solve("qubo", { ...body, budgetMs: 0, initial: good.solution }, { method: "classical" });
      expect(rushed.objective).toBeLessThanOrEqual(good.objective);
      expect(rushed.bound).toBeLessThan(good.objective);
      expect(rushed.bound).toSatisfy(Number.isInteger);
    });
  });
});

it("does not lose small terms beside a huge penalty", () => {
  const body = {
    linear: [
      ["a", -3],
      ["b", -2],
    ],
    quadratic: [["a", "b", 1e18]],
  };
  expect(solve("qubo", body)).toMatchObject({ solution: ["a"], objective: -3, optimal: true });
});

it("claims no optimum that rounding has hidden", () => {
  const body = {
    linear: [
      ["a", -3],
      ["b", 1e18],
    ],
    quadratic: [
      ["a", "b", -1e18],
      ["a", "c", -1],
      ["b", "c", 5],
    ],
  };
  const { objective, bound, optimal } = solve("qubo", body);
  expect(bound).toBeLessThanOrEqual(-4);
  expect(optimal && objective > -4).toBe(false);
});

it("solves the example", () => {
  const answer = solve("qubo", JSON.parse(readFileSync("examples/projects-qubo.json", "utf8")));
  expect(answer).toMatchObject({ objective: -27, solution: ["roof", "solar", "battery", "heat pump"] });
});

it("traces the network's picks without the hub that the translation adds", async () => {
  await startNodeBackend();
  const body = draw(new Random(1), 8, "spin", WEIGHTS.whole);
  const { trace } = solve("qubo", body, { method: "learned", trace: "true" }, { models: await loadModels() });
  expect(trace.toSorted()).toEqual(times(8, (variable) => variable));
});
