import { describe, expect, it } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { loadModels } from "../../../node/models.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { constructLearned } from "../../../shared/solve/learned.ts";
import { runPipeline } from "../../../shared/solve/pipeline.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { Random } from "../../../shared/support/random.ts";
import {
  graphInput,
  inputOf,
  randomEdges,
  randomSets,
  setsInput,
  solve,
  times,
} from "../problems/subset-cases.ts";

await startNodeBackend();
const models = await loadModels();
const random = new Random(0);
const coordinates = () => new Float64Array(40).map(() => random.float());
const graph = graphInput(40, randomEdges(random, 40, 220));
const INPUTS = {
  mvc: graph,
  maxcut: graph,
  tsp: inputOf({ kind: "points", metric: "euclidean", x: coordinates(), y: coordinates(), z: null }),
  setcover: setsInput(
    40,
    randomSets(random, 40, 40, 12),
    times(40, () => 1),
  ),
};
const overLimit = (name) =>
  expect.objectContaining({ kind: "limit", message: expect.stringContaining(name) });

describe.each(POLICY_PROBLEM_NAMES)("%s", (name) => {
  const problem = PROBLEMS[name];
  const model = models.get(name);
  const run = (options) => solve(name, INPUTS[name], { model, ...options });

  it("`learned` is the network's own construction on the whole instance, whatever the budget", () => {
    const { solution, picks } = constructLearned(problem.policy, problem.build(INPUTS[name]), model);
    const answer = run({ method: "learned", budgetMs: 0, trace: true });
    expect(answer).toMatchObject({
      solution,
      trace: picks,
      startedFrom: "learned",
      bound: null,
      gap: null,
      optimal: false,
    });
    expect(answer.model).toBe(model);
    expect(run({ method: "learned" }).trace).toBeUndefined();
  });

  it("`best` runs the policy only where its share of the budget pays for it", () => {
    const parameters = { learnedShare: 0.4 };
    const ample = run({ method: "best", budgetMs: 50, parameters });
    expect(ample.stages.map(({ name }) => name)).toContain("learned-start");
    expect(ample.model).toBe(model);
    expect(run({ method: "best", budgetMs: 50 }).model).toBeNull();
    expect(run({ method: "best", budgetMs: 100, policyNamed: true }).model).toBe(model);
    const classical = run({ method: "classical", budgetMs: 1 });
    expect(classical).toMatchObject({ startedFrom: "classical", model: null });
    expect(run({ method: "best", budgetMs: 1, parameters })).toEqual(classical);
  });

  it.each(["learnedMs", "learnedNodes"])("keeps the network within %s", (limit) => {
    const limits = { ...NODE_LIMITS, [limit]: 0.1 };
    expect(() => run({ method: "learned", limits })).toThrow(overLimit(limit));
    expect(run({ method: "best", budgetMs: 50, limits, parameters: { learnedShare: 0.4 } }).model).toBeNull();
  });

  it("`learned` is no worse than `initial`", () => {
    const { solution, objective } = run({ budgetMs: 50 });
    expect(run({ method: "learned", initial: solution }).objective).toBeCloseTo(objective, 12);
  });
});

it("refuses a budget over the limit, and keeps the default under it", () => {
  const limits = { ...NODE_LIMITS, budgetMs: 1 };
  expect(() => solve("maxcut", graph, { budgetMs: 2, limits })).toThrow(overLimit("budgetMs"));
  expect(solve("maxcut", graph, { limits }).usedMs).toBeLessThan(1.2);
});

describe("a solver's claims", () => {
  /** Its search returns `found`, and its checker `verdict` for anything but the solution [1]. */
  function judge(found, verdict, initial) {
    const solution = Int32Array.of(0);
    const solver = {
      construct: () => solution,
      project: () => solution,
      lift: () => solution,
      bound: () => null,
      search: () => ({ solution, proven: false, ...found }),
    };
    const check = (_, [item]) => (item === 1 ? { objective: 4 } : verdict);
    const problem = { ...PROBLEMS.mvc, solver: () => solver, check };
    return runPipeline(problem, graph, {
      method: "classical",
      seed: 0,
      model: null,
      limits: NODE_LIMITS,
      initial,
    });
  }

  it("count as a proof only if the checked objective agrees", () => {
    expect(judge({ proven: true, bound: 5 - 1e-12 }, { objective: 5 })).toMatchObject({
      optimal: true,
      bound: 5,
      gap: 0,
    });
    expect(judge({ proven: true, bound: 4 }, { objective: 5 })).toMatchObject({
      optimal: false,
      bound: 4,
      gap: 0.2,
    });
    expect(judge({ bound: 1e10 }, { objective: 1e10 + 1 }).optimal).toBe(false);
  });

  it("have no gap when only the objective is zero", () => {
    expect(judge({ bound: -1 }, { objective: 0 })).toMatchObject({ bound: -1, gap: null });
  });

  it("are our bug if wrong, and the caller's news if no solution was found", () => {
    expect(() => judge({}, { fault: "wrong" })).toThrow(
      expect.toSatisfy((error) => !(error instanceof EdgewiseError)),
    );
    expect(() => judge({}, { fault: "no arc", unfound: true })).toThrow(
      expect.objectContaining({ kind: "unsolved", code: "no-solution-found" }),
    );
  });

  it("give way to a better `initial`", () => {
    for (const verdict of [{ objective: 5 }, { fault: "no arc", unfound: true }]) {
      expect(judge({}, verdict, Int32Array.of(1))).toMatchObject({
        objective: 4,
        solution: Int32Array.of(1),
      });
    }
  });
});
