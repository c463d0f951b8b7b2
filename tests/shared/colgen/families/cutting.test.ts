import fc from "fast-check";
import { expect, it } from "vitest";
import { loadHighs } from "../../../../node/highs.ts";
import { firstFitDecreasing } from "../../../../shared/colgen/families/cutting/first-fit.ts";
import { checkPatterns, cuttingPlan } from "../../../../shared/colgen/families/cutting/plan.ts";
import { cuttingProblem, leastRolls } from "../../../../shared/colgen/families/cutting/problem.ts";
import { readCutting } from "../../../../shared/colgen/families/cutting/read.ts";
import { solveInteger } from "../../../../shared/colgen/integer.ts";
import { generateColumns } from "../../../../shared/colgen/loop.ts";
import { Random } from "../../../../shared/support/random.ts";
import { addAll, expectExactPool, leastPrice, solveListed } from "../truth.ts";

const highs = await loadHighs();

const item = fc.record({ width: fc.integer({ min: 3, max: 40 }), demand: fc.integer({ min: 1, max: 9 }) });
const instances = fc
  .uniqueArray(item, { selector: ({ width }) => width, minLength: 1, maxLength: 6 })
  .map((items) => ({ capacity: 40, items }));

function everyPattern({ capacity, items }, row = 0, pattern = { cost: 1, rows: [], coefs: [] }) {
  if (row === items.length) return pattern.rows.length > 0 ? [pattern] : [];
  const { width, demand } = items[row];
  return Array.from({ length: Math.min(demand, Math.floor(capacity / width)) + 1 }, (_, count) => {
    const longer =
      count === 0 ? pattern : { cost: 1, rows: [...pattern.rows, row], coefs: [...pattern.coefs, count] };
    return everyPattern({ capacity: capacity - count * width, items }, row + 1, longer);
  }).flat();
}

it("finds the best of all patterns at any duals", () => {
  const shares = fc.array(fc.integer({ min: -5, max: 15 }), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(instances, shares, (instance, tenths) => {
      const problem = cuttingProblem(instance);
      const patterns = everyPattern(instance);
      for (const scale of [1, 1.5]) {
        const duals = instance.items.map(({ width }, row) => (scale * tenths[row] * width) / 400);
        expect(leastPrice(expectExactPool(problem, patterns, duals), duals)).toBeCloseTo(
          leastPrice(patterns, duals),
          6,
        );
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

it("matches the LP over every pattern, and cuts exactly the demand from the fewest rolls", async () => {
  await fc.assert(
    fc.asyncProperty(instances, async (instance) => {
      const problem = cuttingProblem(instance);
      const root = await generateColumns(highs, problem, { strategy: addAll });
      expect(root.objective).toBeCloseTo(await solveListed(problem, everyPattern(instance)), 6);
      const uses = await solveInteger(highs, problem, root, { strategy: addAll, mipSeconds: 60 });
      const rolls = checkPatterns(instance, cuttingPlan(instance, uses));
      expect(rolls).toBeCloseTo(await solveListed(problem, everyPattern(instance), { integer: true }), 6);
    }),
    { seed: 1, numRuns: 25 },
  );
});

it("bounds the LP from any duals", async () => {
  await fc.assert(
    fc.asyncProperty(instances, fc.nat(), async (instance, seed) => {
      const [problem, random] = [cuttingProblem(instance), new Random(seed)];
      const value = await solveListed(problem, everyPattern(instance));
      const duals = instance.items.map(({ width }) => (width / 40) * (1 + random.normal()));
      expect(Math.max(problem.lowerBound(duals), leastRolls(instance))).toBeLessThan(value + 1e-9);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("cuts as many rolls as first-fit decreasing does piece by piece", () => {
  fc.assert(
    fc.property(instances, (instance) => {
      const rolls = [];
      const pieces = instance.items.flatMap(({ width, demand }) => Array(demand).fill(width));
      for (const width of pieces.sort((a, b) => b - a)) {
        const first = rolls.findIndex((used) => used + width <= 40);
        if (first < 0) rolls.push(width);
        else rolls[first] += width;
      }
      expect(checkPatterns(instance, cuttingPlan(instance, firstFitDecreasing(instance)))).toBe(rolls.length);
    }),
    { seed: 1 },
  );
});

it.each([1, 2, 3])(
  "dives to a packing with no waste, which first-fit decreasing misses: %i",
  async (seed) => {
    const random = new Random(seed);
    const widths = Array.from({ length: 20 }, () => {
      const first = random.between(380, 490);
      const second = random.between(250, (1000 - first) >> 1);
      return [first, second, 1000 - first - second];
    });
    const instance = readCutting(`60\n1000\n${widths.flat().join("\n")}`);
    const [highs, problem, start] = [
      await loadHighs(),
      cuttingProblem(instance),
      firstFitDecreasing(instance),
    ];
    const root = await generateColumns(highs, problem, { strategy: addAll });
    const rolls = [];
    const onPlan = (uses) => rolls.push(checkPatterns(instance, cuttingPlan(instance, uses)));
    await solveInteger(highs, problem, root, { strategy: addAll, mipSeconds: 60, start, onPlan });
    expect(rolls[0]).toBeGreaterThan(21);
    expect(rolls.at(-1)).toBe(20);
  },
);

it("reads both forms of BPPLIB to the same instance", () => {
  const expected = {
    capacity: 10,
    items: [
      { width: 6, demand: 2 },
      { width: 3, demand: 1 },
    ],
  };
  expect(readCutting("3\n10\n6\n3\n6\n")).toEqual(expected);
  expect(readCutting("2\r\n10\r\n6\t2\r\n\r\n3 1")).toEqual(expected);
});

it.each([
  ["cut-short", "3\n10\n6 1\n3 1\n"],
  ["count-mismatch", "1\n10\n6 1\n3 1\n"],
  ["invalid-value", "1\n10\n11 1\n"],
  ["invalid-value", "1\n10\n2.5 1\n"],
  ["missing-value", "2\n10\n6 1\n3\n\n"],
  ["empty-instance", "0\n10\n"],
  ["limit-exceeded", "1\n900000000\n7 1\n"],
])("refuses with %s: %j", (code, text) => {
  expect(() => cuttingProblem(readCutting(text))).toThrow(expect.objectContaining({ code }));
});

it("the check refuses a pattern that is too wide, and a shortfall", () => {
  const instance = readCutting("1\n10\n6 2\n");
  const plan = (count) => ({ patterns: [{ rolls: 1, cuts: [{ width: 6, count }] }] });
  expect(() => checkPatterns(instance, plan(2))).toThrow("takes 12 of 10");
  expect(() => checkPatterns(instance, plan(1))).toThrow("cut 1 times, not 2");
});
