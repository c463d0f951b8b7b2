import { beforeAll, describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { readModel } from "../../../node/models.ts";
import { qNetworkShapes } from "../../../shared/nn/structure2vec.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { clusteredCities } from "../../../shared/problems/tsp/policy/cities.ts";
import { PartialTour } from "../../../shared/problems/tsp/policy/insertion.ts";
import { neighbourhoodsOf } from "../../../shared/problems/tsp/policy/neighbourhoods.ts";
import { constructLearned, sizeOf } from "../../../shared/solve/learned.ts";
import { Random } from "../../../shared/support/random.ts";
import { inputOf, objectiveOf, ratioOf } from "../../../trainer/policy/example.ts";
import { rulesOf } from "../../../trainer/policy/rules.ts";
import { randomParameters } from "../../../trainer/runtime/parameters.ts";
import { mean } from "../../../trainer/runtime/statistics.ts";
import { solvedExamples } from "../../trainer/policy/examples.ts";

beforeAll(startNodeBackend);

function play(problem, instance, choose) {
  const environment = problem.policy.start(instance);
  let reward = 0;
  while (!environment.done) {
    const observation = environment.observe();
    expect(observation.features.every(Number.isFinite)).toBe(true);
    reward += environment.step(choose(environment, observation.actorCount * problem.policy.actionsPerNode));
  }
  return { reward, solution: environment.solution() };
}

function scaled({ data, route }, factor) {
  const numbers = Object.entries(data).filter(([, part]) => part instanceof Float64Array);
  const parts = numbers.map(([name, part]) => [name, part.map((value) => value * factor)]);
  return { route, data: { ...data, ...Object.fromEntries(parts) } };
}

describe.for(POLICY_PROBLEM_NAMES)("the %s environment", (name) => {
  const problem = PROBLEMS[name];
  const examples = solvedExamples(name, 8, [20, 40]);

  test("any actions end in a solution, and the rewards add up to its objective but for a unit and an offset", () => {
    const random = new Random(1);
    for (const { example, instance } of examples) {
      const runs = Array.from({ length: 4 }, () => play(problem, instance, (_, count) => random.below(count)))
        .map(({ reward, solution }) => ({ reward, objective: objectiveOf(problem, example, solution) }))
        .sort((a, b) => a.reward - b.reward);
      const [worst, best] = [runs[0], runs[3]];
      const slope = (best.objective - worst.objective) / (best.reward - worst.reward || 1);
      expect(problem.sense === "min" ? -slope : slope).toBeGreaterThanOrEqual(0);
      for (const { reward, objective } of runs) {
        expect(objective).not.toBeNull();
        expect(objective).toBeCloseTo(worst.objective + slope * (reward - worst.reward), 6);
      }
    }
  });

  test("the most favoured of the agreeing actions rebuild the demonstrated solution", () => {
    const ratios = examples.map(({ example, instance, solution, objective }) => {
      const followed = play(problem, instance, (environment) => {
        const agreement = environment.agreement(solution);
        return agreement.indexOf(Math.max(...agreement));
      });
      return ratioOf(problem, objectiveOf(problem, example, followed.solution), objective);
    });
    // Only a tour can be left with no agreeing action, when a city's true gap is not among its two cheapest.
    expect(mean(ratios)).toBeLessThan(name === "tsp" ? 1.02 : 1 + 1e-9);
  });

  test("the shipped model's answer does not depend on the unit", async () => {
    const model = await readModel(name);
    for (const { example } of examples) {
      const [small, large] = [2 ** -33, 2 ** 33].map(
        (factor) =>
          constructLearned(problem.policy, problem.build(inputOf(scaled(example, factor))), model).solution,
      );
      expect(small).toEqual(large);
    }
  });

  test("the shipped weights beat the best hand-written rule, which beats random weights", async () => {
    const model = await readModel(name);
    const shapes = qNetworkShapes({ ...problem.policy, ...sizeOf(model) });
    const untrained = { ...model, parameters: randomParameters(shapes, new Random(0)) };
    const cases = solvedExamples(name, 30, [70, 100]);
    const [learned, random, rule] = [
      ...[model, untrained].map(
        (weights) => (instance) => constructLearned(problem.policy, instance, weights).solution,
      ),
      (instance) => rulesOf(problem)[0][1](instance),
    ].map((construct) =>
      mean(
        cases.map(({ example, instance, objective }) =>
          ratioOf(problem, objectiveOf(problem, example, construct(instance)), objective),
        ),
      ),
    );
    expect(learned).toBeLessThan(rule);
    expect(rule).toBeLessThan(random);
  });
});

test.for([
  { roundTrip: true, start: 3, end: null },
  { roundTrip: false, start: null, end: null },
  { roundTrip: false, start: 3, end: null },
  { roundTrip: false, start: null, end: 5 },
  { roundTrip: false, start: 3, end: 5 },
])("a growing tour knows each city's two cheapest insertions: %j", (route) => {
  const random = new Random(2);
  for (const { example, instance } of solvedExamples("tsp", 12, [8, 14], route)) {
    const lengthOf = (order) =>
      order.reduce(
        (total, city, at) =>
          at > 0 || route.roundTrip
            ? total + (order.length > 1 ? instance.cost(order.at(at - 1), city) : 0)
            : 0,
        0,
      );
    const tour = new PartialTour(instance, neighbourhoodsOf(instance).neighbours);
    while (tour.outsideCount > 0) {
      const order = [...tour.order()];
      const first = route.roundTrip || route.start !== null ? 1 : 0;
      const places = [...Array(order.length + (route.end === null ? 1 : 0)).keys()].slice(first);
      const outside = tour.outside.subarray(0, tour.outsideCount);
      for (const city of outside) {
        const costs = places.map((place) => lengthOf(order.toSpliced(place, 0, city)) - lengthOf(order));
        const [best, second = Number.POSITIVE_INFINITY] = costs.sort((a, b) => a - b);
        expect([tour.bestCost[city], tour.secondCost[city]]).toEqual([
          expect.closeTo(best, 9),
          expect.closeTo(second, 9),
        ]);
      }
      tour.insert(random.pick(outside), random.pick(tour.gaps));
    }
    expect(PROBLEMS.tsp.check(inputOf(example), tour.order())).toHaveProperty("objective");
  }
});

test("a large tour, which tells only nearby cities of a new gap, still knows nearly every cheapest insertion", () => {
  const random = new Random(4);
  const route = { roundTrip: false, start: null, end: null };
  const instance = PROBLEMS.tsp.build(inputOf({ data: clusteredCities(random, 1500), route }));
  const tour = new PartialTour(instance, neighbourhoodsOf(instance).neighbours);
  const addedBy = (city, gap) =>
    tour.arc(gap, city) + tour.arc(city, tour.next[gap]) - tour.arc(gap, tour.next[gap]);
  while (tour.outsideCount > 700) {
    const city = tour.outside[random.below(tour.outsideCount)];
    tour.insert(city, tour.bestGap[city]);
  }
  const outside = tour.outside.subarray(0, tour.outsideCount);
  for (const city of outside) expect(tour.bestCost[city]).toBeCloseTo(addedBy(city, tour.bestGap[city]), 12);
  const missed = outside.filter((city) =>
    tour.gaps.some((gap) => addedBy(city, gap) < tour.bestCost[city] - 1e-12),
  );
  expect(missed.length).toBeLessThan(outside.length / 100);
});
