import { beforeAll, expect, test } from "vitest";
import { startNodeBackend } from "../../node/backend.ts";
import { toTensors } from "../../shared/nn/model.ts";
import { positionOf, positionsFor, valueAt } from "../../shared/nn/strategy.ts";
import { Random } from "../../shared/support/random.ts";
import { fitStrategy } from "../../trainer/strategy/fit.ts";
import { untrainedStrategy } from "../../trainer/strategy/start.ts";

const TABLE = {
  heat: { value: 1, range: [0.1, 10], steered: true },
  idle: { value: 0.25, range: [0, 1], steered: true },
  fixed: { value: 3, range: [1, 5] },
};

beforeAll(startNodeBackend);

test.for([[[0.1, 10]], [[0, 1]], [[-2, 6]]])("positions and values in %o are inverse", ([range]) => {
  for (const position of [0, 0.3, 1])
    expect(positionOf(valueAt(position, range), range)).toBeCloseTo(position);
  expect([valueAt(-1, range), valueAt(2, range)]).toEqual(range);
});

/** The best heat rises with the size, and the other parameter does nothing. */
function noisyTrials(random, bestAt) {
  return Array.from({ length: 400 }, () => {
    const features = { size: 2 * random.float() - 1 };
    return Array.from({ length: 7 }, () => {
      const choices = [0, 1].map(() => ({ features, position: 0.5 + 0.3 * random.normal() }));
      return {
        cost: 0.1 * (choices[0].position - bestAt(features.size)) ** 2 + 0.003 * random.normal(),
        choices,
      };
    });
  });
}

test("the fit finds how the best value depends on the instance, and leaves an idle parameter alone", () => {
  const random = new Random(1);
  const trials = noisyTrials(random, (size) => 0.55 + 0.2 * size);
  const start = untrainedStrategy(
    TABLE,
    trials.map(([{ choices }]) => choices[0].features),
    random,
  );
  const at = ({ shape, parameters }, size) => positionsFor(shape, toTensors(parameters), { size });
  expect([...at(start, 0.8)]).toEqual([0.5, 0.5]);
  const fitted = fitStrategy(start, trials);
  for (const size of [-0.8, 0.8]) {
    const [heat, idle] = at(fitted, size);
    expect(Math.abs(heat - (0.55 + 0.2 * size))).toBeLessThan(0.07);
    expect(Math.abs(idle - 0.5)).toBeLessThan(0.07);
  }
  const blind = fitStrategy(start, trials, true);
  expect(at(blind, -0.8)).toEqual(at(blind, 0.8));
  expect(at(blind, 0)[0]).toBeGreaterThan(0.52);
});
