import { expect, test } from "vitest";
import { vrp } from "../../../../shared/problems/vrp/index.ts";
import { Random } from "../../../../shared/support/random.ts";
import { bodyWith, RULES, solve, someRules } from "./cases.ts";
import { bruteForce, judgeAnswer } from "./judge.ts";

/** The search gives up on stops that only a chain of others leads to. The enumeration does not. */
function expectOptimal(rules, seed) {
  const body = bodyWith(rules, 5, new Random(seed));
  const best = bruteForce(body);
  const exact = solve(body);
  expect(judgeAnswer(body, exact), `${rules}, seed ${seed}`).toEqual(best);
  expect(exact.optimal).toBe(true);
  const searched = solve(body, { budgetMs: 4 }, { without: ["enumeration"] });
  const score = judgeAnswer(body, searched);
  if (!rules.includes("missingArcs")) expect(score, `${rules}, seed ${seed}`).toEqual(best);
  expect(searched.optimal).toBe(false);
}

test.each(Object.keys(RULES))("with %s alone, both methods match brute force", (rule) => {
  for (let seed = 0; seed < 2; seed++) expectOptimal([rule], seed);
});

test("with rules combined, both methods match brute force", () => {
  for (let seed = 0; seed < 40; seed++) expectOptimal(someRules(new Random(-seed)), seed);
});

test("larger plans keep every rule at any budget and with any parameters, and their reasons are true", () => {
  for (let seed = 0; seed < 50; seed++) {
    const random = new Random(seed);
    const body = bodyWith(someRules(random), 25, random);
    body.vehicles[0].count = random.between(1, 9);
    const extremes = Object.entries(vrp.parameters).map(([name, { range }]) => [name, random.pick(range)]);
    const settings = seed % 2 === 0 ? {} : { parameters: Object.fromEntries(extremes) };
    judgeAnswer(body, solve(body, { budgetMs: random.pick([0, 1, 5]), seed }, settings));
  }
});

test.each(Object.keys(vrp.generators))(
  "the generator %s makes a request that can be served whole",
  (name) => {
    const body = vrp.generators[name](new Random(1), 60);
    const { unserved, usedMs } = solve(body, { budgetMs: 10 });
    expect(unserved.filter(({ reason }) => reason !== "optional")).toEqual([]);
    expect(usedMs).toBeLessThan(11);
  },
);

test("a fleet that is just large enough serves every stop", () => {
  // Each van is full only with one of 60, 25 and 15, or two of 50.
  const random = new Random(3);
  const demands = Array(6).fill([60, 25, 15, 50, 50]).flat();
  const stops = demands.map((demand, id) => ({ id, x: random.below(99), y: random.below(99), demand }));
  const body = { points: [{ id: "depot", x: 0, y: 0 }, ...stops], vehicles: [{ count: 12, capacity: 100 }] };
  expect(solve(body, { budgetMs: 50 }).unserved).toEqual([]);
});

test("limits that sums of decimals meet exactly are kept", () => {
  const nodes = [
    { id: "depot" },
    { id: "a", demand: 0.1, service: 0.1 },
    { id: "b", demand: 0.2, windows: [[0, 0.3]] },
  ];
  const matrix = [
    [0, 0.1, 9],
    [9, 0, 0.1],
    [0.4, 9, 0],
  ];
  const { solution } = solve({
    nodes,
    matrix,
    vehicles: [{ capacity: 0.3, maxDuration: 0.7, shift: [0, 0.7] }],
  });
  expect(solution).toMatchObject([{ stops: ["a", "b"], load: 0.3, duration: 0.7 }]);
});

test("the checker refuses each kind of wrong plan", () => {
  const stop = { demand: [2], service: 0, windows: [], prize: null, skills: [] };
  const vehicle = {
    count: 1,
    start: 0,
    end: 0,
    capacity: [9],
    shift: [0, 99],
    maxDuration: 99,
    maxStops: 9,
    fixedCost: 5,
    costPerDistance: 2,
    skills: [],
    firstStops: [],
  };
  const check = (routes, ofVehicle = {}, ofStop = {}) => {
    const stops = [1, 2].map((place) => ({ ...stop, place, ...ofStop }));
    const routing = {
      distance: () => 3,
      durations: null,
      pace: 1,
      balance: 0,
      stops,
      vehicles: [{ ...vehicle, ...ofVehicle }],
    };
    return vrp.check({ routing }, { routes: routes.map((stops) => ({ vehicle: 0, stops })) });
  };
  expect(check([[0, 1]])).toEqual({ objective: 23, shortfall: 0 });
  expect(check([[1]])).toEqual({ objective: 17, shortfall: 1 });
  const wrong = [
    check([[0], [1]]),
    check([[0, 0]]),
    check([[2]]),
    check([], { firstStops: [1] }),
    ...[{ capacity: [3] }, { shift: [0, 8] }, { maxDuration: 8 }, { maxStops: 1 }, { firstStops: [1] }].map(
      (rule) => check([[0, 1]], rule),
    ),
    ...[{ windows: [[0, 5]] }, { skills: ["cold"] }].map((rule) => check([[0, 1]], {}, rule)),
  ];
  for (const verdict of wrong) expect(verdict).toHaveProperty("fault");
});
