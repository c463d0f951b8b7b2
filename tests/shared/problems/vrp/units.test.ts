import { expect, test } from "vitest";
import { Random } from "../../../../shared/support/random.ts";
import { bodyWith, solve, someRules } from "./cases.ts";

/** The same request in another unit, with its clock set on by `offset`. Limits that were met exactly now rest on rounding. */
function rescaled(body, factor, offset) {
  const scale = (value) => (Array.isArray(value) ? value.map(scale) : value && value * factor);
  const moment = (value) => (Array.isArray(value) ? value.map(moment) : value && offset + value * factor);
  const span = ([from, to]) => [offset + from * factor, moment(to) || (to === 0 ? offset : null)];
  return {
    ...body,
    matrix: scale(body.matrix),
    durations: scale(body.durations),
    nodes: body.nodes.map((node) => ({
      ...node,
      service: scale(node.service),
      prize: scale(node.prize),
      demand: scale(node.demand),
      windows: node.windows?.map(span),
    })),
    vehicles: body.vehicles.map((vehicle) => ({
      ...vehicle,
      capacity: scale(vehicle.capacity),
      fixedCost: scale(vehicle.fixedCost),
      maxDuration: scale(vehicle.maxDuration),
      shift: span(vehicle.shift ?? [0, null]),
    })),
  };
}

test.each([
  [0.1, 0],
  [1e-7 / 3, 0],
  [1e7 / 7, 0],
  [60.1, 1.8e9],
])("the optimum is the same with amounts times %d, and times from %d", (factor, offset) => {
  for (let seed = 0; seed < 12; seed++) {
    const random = new Random(seed);
    const body = bodyWith(someRules(random), 5, random);
    const [plain, other] = [body, rescaled(body, factor, offset)].map((each) => solve(each));
    expect.soft(other.objective / factor, `seed ${seed}`).toBeCloseTo(plain.objective, 3);
    const large = rescaled(bodyWith(someRules(random), 20, random), factor, offset);
    expect(solve(large, { budgetMs: 2 }).solution).toBeInstanceOf(Array);
  }
});
