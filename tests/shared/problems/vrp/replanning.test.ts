import { expect, test } from "vitest";
import { vrp } from "../../../../shared/problems/vrp/index.ts";
import { Random } from "../../../../shared/support/random.ts";
import { bodyWith, solve, someRules } from "./cases.ts";
import { judgeAnswer } from "./judge.ts";

const vehicleOf = ({ solution }) =>
  new Map(solution.flatMap(({ vehicle, stops }) => stops.map((id) => [id, vehicle])));

test("an earlier plan is never made worse, and vehicles that are alike keep their stops", () => {
  const body = vrp.generators.drinks(new Random(1), 80);
  body.vehicles = Array.from({ length: 14 }, (_, at) => ({ ...body.vehicles[0], id: `van ${at}`, count: 1 }));
  const first = solve(body, { budgetMs: 40 });
  const initial = first.solution.map(({ stops }, at) => ({ vehicle: `van ${13 - at}`, stops }));
  const again = solve(body, { budgetMs: 0, initial });
  expect(again.objective).toBeLessThanOrEqual(first.objective + 1e-9);
  expect(again.startedFrom).toBe("initial");
  expect(vehicleOf(again)).toEqual(vehicleOf({ solution: initial }));
});

test("a plan for other stops, vehicles and rules is mended", () => {
  for (let seed = 0; seed < 25; seed++) {
    const random = new Random(seed);
    const earlier = bodyWith(someRules(random), random.between(10, 20), random);
    earlier.vehicles.push({ ...earlier.vehicles[0], id: "sold" });
    const body = bodyWith(someRules(random), 15, random);
    judgeAnswer(body, solve(body, { budgetMs: 1, initial: solve(earlier, { budgetMs: 1 }).solution }));
  }
});

test("stops under way stay first, even when they are optional and do not pay", () => {
  const points = [0, 90, 1, 2].map((x, id) => ({ id, x, y: 0, prize: id === 1 ? 1 : undefined }));
  const body = { points, vehicles: [{ id: "van", start: 0, firstStops: [1, 2] }] };
  for (const without of [[], ["enumeration"]]) {
    const { solution } = solve(
      body,
      { budgetMs: 2, initial: [{ vehicle: "van", stops: [3, 2] }] },
      { without },
    );
    expect(solution.map(({ stops }) => stops)).toEqual([[1, 2, 3]]);
  }
});
