import { describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { loadModels } from "../../../node/models.ts";
import { PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { answerSchema, solveBodySchema } from "../../../shared/solve/schemas.ts";
import { faultOf, solve } from "../formats/helpers.ts";

const path = {
  edges: [
    ["a", "b"],
    ["b", "c"],
  ],
};
const line = { points: [0, 4, 1, 9, 6].map((x) => ({ id: `x${x}`, x, y: 0 })) };

test.each(PROBLEM_NAMES)(
  "the documented example of %s fits its schema, and so does its answer",
  (problem) => {
    const schema = solveBodySchema(PROBLEMS[problem]);
    const answer = solve(problem, schema.parse(schema.meta().example));
    expect(answerSchema(PROBLEMS[problem]).strict().parse(answer)).toMatchObject({
      problem,
      seed: 0,
      model: null,
    });
  },
);

describe("options", () => {
  test("come from the body, the query or both, if they agree", () => {
    expect(solve("mvc", { ...path, seed: 3 }).seed).toBe(3);
    expect(solve("mvc", "a b\n", { seed: "4" }).seed).toBe(4);
    expect(solve("mvc", { ...path, seed: 5, initial: null }, new URLSearchParams("seed=5.0")).seed).toBe(5);
  });

  test("go beside a file in text", () => {
    const text = "3 3\n2 3\n1 3\n1 2\n";
    expect(solve("maxcut", JSON.stringify({ text, format: "metis", seed: 2 }))).toMatchObject({
      objective: 2,
      seed: 2,
    });
    expect(solve("mvc", { text: JSON.stringify({ ...path, seed: 7 }) })).toMatchObject({
      solution: ["b"],
      seed: 7,
    });
  });

  test.each([
    [{ seed: 1 }, "seed=2", "conflicting-options", "/seed", "1 and 2"],
    [{}, "seed=1&seed=2", "conflicting-options", undefined, "1 and 2"],
    [{ budget_ms: 5 }, "", "unknown-option", "/budget_ms", '"budgetMs"'],
    [{ Nodes: [] }, "", "unknown-option", "/Nodes", '"nodes"'],
    [{}, "metod=best", "unknown-option", undefined, '"method"'],
    [{}, "__proto__=1", "unknown-option", undefined, "__proto__"],
    [{ start: "a" }, "", "unknown-option", "/start", "no use"],
    [{ method: "fast" }, "", "invalid-option", "/method", "classical"],
    [{ seed: "1" }, "", "invalid-option", "/seed", "number"],
    [{}, "seed=", "invalid-option", undefined, "number"],
    [{}, "seed=1.5", "invalid-option", undefined, "int"],
    [{ trace: true }, "", "invalid-option", "/trace", "learned"],
    [{ initial: ["b", {}] }, "", "invalid-option", "/initial/1", "an id"],
    [{ initial: ["b", "z"] }, "", "unknown-id", "/initial/1", '"z"'],
    [{ initial: ["a"] }, "", "invalid-initial", "/initial", '"b"'],
    [{}, "format=csv", "wrong-format", undefined, "JSON"],
    [{ model: "none" }, "", "unknown-model", undefined, '"none"'],
  ])("%j with ?%s is refused as %s", (fields, query, code, pointer, words) => {
    const fault = faultOf(() => solve("mvc", { ...path, ...fields }, new URLSearchParams(query)));
    expect([fault.code, fault.pointer]).toEqual([code, pointer]);
    expect(fault.message).toContain(words);
  });

  test("an unknown problem, another problem's model and too large a budget", () => {
    expect(faultOf(() => solve("knapsack", path)).kind).toBe("unknown");
    const models = new Map([["roads", { name: "roads", problem: "tsp" }]]);
    expect(faultOf(() => solve("mvc", path, { model: "roads" }, { models })).code).toBe("wrong-model");
    expect(faultOf(() => solve("mvc", path, { method: "best", budgetMs: "1e9" })).kind).toBe("limit");
  });

  test.each(["3,1", "[1, 3]"])("initial=%s names the caller's ids", (initial) => {
    const answer = solve("mvc", "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n", { initial });
    expect(answer).toMatchObject({ objective: 2, startedFrom: "initial" });
  });
});

test("a named model runs, and trace gives its picks as ids", async () => {
  await startNodeBackend();
  const own = { ...(await loadModels()).get("mvc"), name: "own" };
  const query = { method: "learned", model: "own", trace: "true" };
  const answer = solve("mvc", "a b\nb c\nc d\nd e\n", query, { models: new Map([["own", own]]) });
  expect(answer.model).toEqual({ name: "own", sha256: own.sha256 });
  expect(answer.trace.length).toBeGreaterThan(1);
  expect(answer.trace.toSorted()).toEqual(answer.solution.toSorted());
});

describe("routes", () => {
  const csv = `id,x,y\n${line.points.map(({ id, x }) => `${id},${x},0\n`).join("")}`;
  test.each([
    [{}, 18],
    [{ start: "x4" }, 18],
    [{ roundTrip: false }, 9],
    [{ roundTrip: false, start: "x4" }, 13],
    [{ roundTrip: false, end: "x6" }, 12],
    [{ roundTrip: false, start: "x4", end: "x6" }, 16],
  ])("%j gives %d from JSON and from a file", (route, objective) => {
    const query = new URLSearchParams(route);
    for (const answer of [solve("tsp", { ...line, ...route }), solve("tsp", csv, query)]) {
      expect(answer.objective).toBe(objective);
      if (route.start) expect(answer.solution[0]).toBe(route.start);
      if (route.end) expect(answer.solution.at(-1)).toBe(route.end);
    }
  });

  test.each([
    [{ start: "nowhere" }, "unknown-id", "/start"],
    [{ end: "x4" }, "invalid-route", "/end"],
    [{ roundTrip: false, start: "x4", end: "x4" }, "invalid-route", "/end"],
  ])("%j is refused", (route, code, pointer) => {
    expect(faultOf(() => solve("tsp", { ...line, ...route }))).toMatchObject({ code, pointer });
  });

  test("directed makes a file's edges one-way", () => {
    const text = "a b 1\nb c 1\na c 1\n";
    expect(solve("tsp", text).objective).toBe(3);
    expect(faultOf(() => solve("tsp", text, { directed: "true" })).kind).toBe("unsolved");
  });
});
