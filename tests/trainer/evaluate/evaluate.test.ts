import { expect, test } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { readModel } from "../../../node/models.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import { evaluate } from "../../../trainer/evaluate/evaluate.ts";
import { exactSolution } from "../../../trainer/evaluate/exact.ts";
import { objectiveOf, ratioOf } from "../../../trainer/policy/example.ts";
import { meanInterval } from "../../../trainer/runtime/statistics.ts";
import { solvedExamples } from "../policy/examples.ts";

test.for([
  ...POLICY_PROBLEM_NAMES.map((name) => [name]),
  ["tsp", { roundTrip: true, start: 2, end: null }],
  ["tsp", { roundTrip: false, start: 2, end: 4 }],
  ["tsp", { roundTrip: false, start: null, end: null }],
])("the integer program and the search agree on small instances: %s %j", async ([name, route]) => {
  for (const { example, instance, objective } of solvedExamples(name, 4, [8, 11], route)) {
    const exact = exactSolution(await loadHighs(), name, instance);
    expect(objectiveOf(PROBLEMS[name], example, exact)).toBeCloseTo(objective, 6);
  }
});

test("a ratio above 1 is worse, whichever way the problem runs", () => {
  expect(ratioOf(PROBLEMS.mvc, 11, 10)).toBeCloseTo(1.1);
  expect(ratioOf(PROBLEMS.maxcut, 10, 11)).toBeCloseTo(1.1);
  expect(ratioOf(PROBLEMS.tsp, -9, -10)).toBeCloseTo(1.1);
  expect(ratioOf(PROBLEMS.maxcut, 0, 0)).toBe(1);
});

test.for([
  [2, 12.706],
  [6, 2.571],
  [11, 2.228],
  [31, 2.042],
])("the interval of %i values uses Student's %f", ([count, point]) => {
  // One 1 among zeros has a standard error of 1 / count.
  expect(meanInterval([1, ...Array(count - 1).fill(0)]).margin * count).toBeCloseTo(point, 2);
});

test("each reference is the given one, else an exact one, else a searched one", async () => {
  const path = (length) => ({ edges: Array.from({ length }, (_, node) => [node, node + 1]) });
  // The greedy rule takes this spider's body, which no optimal cover holds.
  const spider = {
    edges: [1, 2, 3].flatMap((leg) => [
      [0, leg],
      [leg, leg + 3],
    ]),
  };
  const examples = [spider, path(400), path(4)].map((body, at) => ({
    ...readInstance("mvc", body),
    name: `${at}`,
  }));
  examples[2].reference = 2;
  const models = new Map([["mvc", await readModel("mvc")]]);
  const { methods, instances } = await evaluate({ problem: "mvc", models, examples, budgetMs: 5 });
  expect(instances).toMatchObject([
    { reference: 3, referenceKind: "exact", objectives: [3, 3, 4] },
    { reference: 200, referenceKind: "searched" },
    { reference: 2, referenceKind: "given" },
  ]);
  expect(methods[2]).toMatchObject({
    name: "cost per coverage",
    losses: 1,
    ratio: { mean: expect.closeTo(10 / 9) },
  });
});
