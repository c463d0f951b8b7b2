import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadHighs } from "../../../../node/highs.ts";
import { checkDuties } from "../../../../shared/colgen/families/crew/check.ts";
import { generateTimetable } from "../../../../shared/colgen/families/crew/generate.ts";
import { crewPlan } from "../../../../shared/colgen/families/crew/plan.ts";
import { crewProblem, leastCrewCost } from "../../../../shared/colgen/families/crew/problem.ts";
import { solveInteger } from "../../../../shared/colgen/integer.ts";
import { generateColumns } from "../../../../shared/colgen/loop.ts";
import { Random } from "../../../../shared/support/random.ts";
import { addAll, expectExactPool, leastPrice, solveListed } from "../truth.ts";

const highs = await loadHighs();

/** Every duty, built task by task from the written rules, with buses counted at `countTimes`. */
function everyDuty({ driving }, trips, countTimes) {
  const walk = (from, to) => (from === to ? 0 : driving[from][to] + 10);
  const pieces = [];
  const extend = (from, trip, task, rows) => {
    const { start, relief, end } = trips[trip];
    const pullIn = { place: 0, time: end.time + driving[end.place][0] };
    const to = [start, relief, end, pullIn][task];
    const done = [...rows, 4 * trip + task];
    if (to.time - from.time >= 15 && to.time - from.time <= 300) pieces.push({ from, to, rows: done });
    if (task < 3) return extend(from, trip, task + 1, done);
    trips.forEach((next, index) => {
      if (end.time + driving[end.place][next.start.place] <= next.start.time) extend(from, index, 0, done);
    });
  };
  trips.forEach(({ start, relief, end }, trip) => {
    const pullOut = { place: 0, time: start.time - driving[0][start.place] };
    for (const [task, from] of [pullOut, start, relief, end].entries()) extend(from, trip, task, []);
  });

  const pairs = pieces.flatMap((first) =>
    pieces.flatMap((second) => {
      const rest = second.from.time - first.to.time - walk(first.to.place, second.from.place);
      return rest >= 15 && rest <= 90 ? [[first, second]] : [];
    }),
  );
  return [...pieces.map((piece) => [piece]), ...pairs].flatMap((duty) => {
    const [{ from }, { to }] = [duty[0], duty.at(-1)];
    const work = duty.reduce((sum, piece) => sum + piece.to.time - piece.from.time, 0);
    if (work > 480 || to.time - from.time + walk(0, from.place) + walk(to.place, 0) + 20 > 600) return [];
    const counted = countTimes.flatMap((time, at) =>
      duty.some((piece) => piece.from.time <= time && time < piece.to.time) ? [4 * trips.length + at] : [],
    );
    return [{ cost: 50000 + work, rows: [...duty.flatMap((piece) => piece.rows), ...counted] }];
  });
}

it("finds the best of all duties at any duals", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const timetable = generateTimetable(9, seed);
      const problem = crewProblem(timetable);
      const duties = everyDuty(timetable, problem.network.trips, problem.network.countTimes);
      const random = new Random(seed);
      const duals = problem.senses.map((sense) => (sense === "=" ? 7000 : -3000) + 6000 * random.normal());
      const pool = expectExactPool(problem, duties, duals);
      expect(leastPrice(pool, duals)).toBeCloseTo(leastPrice(duties, duals), 5);
    }),
    { seed: 1, numRuns: 60 },
  );
});

it.each([1, 2, 3])(
  "matches the LP over every duty, with buses counted at every pull-out: %i",
  async (seed) => {
    const timetable = generateTimetable(10, seed);
    const { trips, driving } = timetable;
    const pullOuts = trips.map(({ start }) => start.time - driving[0][start.place]);
    const rows = {
      rhs: [...Array(40).fill(1), ...Array(10).fill(0)],
      senses: [...Array(40).fill("="), ...Array(10).fill("<=")],
    };
    const buses = { cost: 50000, rows: pullOuts.map((_, at) => 40 + at), coefs: Array(10).fill(-1) };
    const { objective } = await generateColumns(highs, crewProblem(timetable), { strategy: addAll });
    expect(objective).toBeCloseTo(
      await solveListed(rows, [buses, ...everyDuty(timetable, trips, pullOuts)]),
      2,
    );
  },
);

it.each([1, 2, 3])("bounds the LP from any duals, and meets it at its own: %i", async (seed) => {
  const [timetable, random] = [generateTimetable(12, seed), new Random(seed)];
  const problem = crewProblem(timetable);
  const { objective, duals } = await generateColumns(await loadHighs(), problem, { strategy: addAll });
  expect(problem.lowerBound(duals)).toBeCloseTo(objective, 1);
  expect(leastCrewCost(timetable)).toBeLessThan(objective);
  for (const noise of [1, 100, 10_000]) {
    expect(problem.lowerBound(duals.map((dual) => 1.1 * dual + noise * random.normal()))).toBeLessThan(
      objective + 1e-6,
    );
  }
});

it("builds a greedy plan that passes the check, with trips too short for a piece of their own", () => {
  const call = (time) => ({ place: 0, time });
  const loops = Array.from({ length: 30 }, (_, at) => ({
    id: `${at}`,
    start: call(12 * at),
    relief: call(12 * at + 5),
    end: call(12 * at + 10),
  }));
  for (const timetable of [generateTimetable(150, 1), { places: ["depot"], driving: [[0]], trips: loops }]) {
    const problem = crewProblem(timetable);
    const uses = problem.greedyPlan();
    const cost = uses.reduce((sum, { column, count }) => sum + count * column.cost, 0);
    expect(checkDuties(timetable, crewPlan(timetable, problem.network, uses))).toBe(cost);
    expect(uses.length).toBeLessThan(0.7 * timetable.trips.length);
  }
});

describe("a plan", async () => {
  const timetable = generateTimetable(25, 4);
  const problem = crewProblem(timetable);
  const root = await generateColumns(highs, problem, { strategy: addAll });
  const uses = await solveInteger(highs, problem, root, { strategy: addAll, mipSeconds: 0 });
  const plan = crewPlan(timetable, problem.network, uses);

  it("passes the check at the master's cost, near the bound", () => {
    const cost = uses.reduce((sum, { column, count }) => sum + count * column.cost, 0);
    expect(checkDuties(timetable, plan)).toBe(cost);
    expect(cost).toBeLessThan(1.05 * root.objective);
  });

  const withBreak = (duties) => duties.find((duty) => duty.pieces.length === 2);
  it.each([
    ["nobody drives", ({ duties }) => duties.pop()],
    ["driven twice", ({ duties }) => duties.push(withBreak(duties))],
    ["bus", ({ duties }) => (duties[0].pieces[0].bus = duties[1].pieces[0].bus)],
    ["too fast", ({ duties }) => duties[0].pieces[0].legs[0].from.time++],
    ["sign on", ({ duties }) => duties[0].signOn++],
    ["a duty lasts", ({ duties }) => (duties[0].signOff += 600)],
    ["a break lasts", ({ duties }) => withBreak(duties).pieces.reverse()],
  ])("fails the check with %s", (breach, spoil) => {
    const spoilt = structuredClone(plan);
    spoil(spoilt);
    expect(() => checkDuties(timetable, spoilt)).toThrow(breach);
  });
});
