import { expect, test } from "vitest";
import { DECOMPOSED_FAMILIES } from "../../../bench/families/decomposed.ts";
import { learnedStrategy } from "../../../node/colgen/learned.ts";
import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import { generateColumns } from "../../../shared/colgen/loop.ts";
import { Random } from "../../../shared/support/random.ts";
import { DECOMPOSED } from "../../../trainer/selector/masters/generators.ts";

const highs = await loadHighs();
const service = await learnedStrategy();
const byHand = baselineSelection({ blocks: Infinity, smoothing: 0.5, centre: "best" });
const solve = (problem, strategy) => generateColumns(highs, problem, { strategy });

test.each(Object.keys(DECOMPOSED))(
  "the loop prices %s without solving, and ends at the same optimum",
  async (name) => {
    const problem = DECOMPOSED[name](new Random(1), 8);
    const { objective } = await solve(problem, byHand);
    const result = await solve(problem, service);
    expect(result.objective / objective).toBeCloseTo(1, 7);
    expect(result.bound).toBeGreaterThan(-Infinity);
    expect(result.bound).toBeLessThanOrEqual(objective + 1e-9 * Math.abs(objective));
    expect(result.requests).toBeGreaterThanOrEqual(result.iterations);
  },
);

test("on lot sizing, skipping solves saves pivots, and advice that knows of no convexity rows does not stall", async () => {
  const problem = DECOMPOSED_FAMILIES.lotSizing.generate(15, 1);
  const reference = await solve(problem, byHand);
  expect((await solve(problem, service)).pivots).toBeLessThan(0.7 * reference.pivots);
  const blind = await solve({ ...problem, convexity: undefined }, (request) =>
    service({ ...request, convexity: [] }),
  );
  expect(blind.iterations).toBeLessThan(3 * reference.iterations);
});
