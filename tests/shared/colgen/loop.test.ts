import { describe, expect, it } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import { inDisjointBlocks } from "../../../shared/colgen/blocks.ts";
import { FAMILIES } from "../../../shared/colgen/families/index.ts";
import { generateColumns } from "../../../shared/colgen/loop.ts";
import {
  expertSelection,
  noSelection,
  randomSelection,
  sortSelection,
} from "../../../shared/colgen/strategies.ts";
import { Random } from "../../../shared/support/random.ts";
import { addAll, priceOf } from "./truth.ts";

const highs = await loadHighs();

describe.each([
  ["vrptw", 30],
  ["crew", 16],
  ["cutting", 30],
])("%s", (name, size) => {
  const family = FAMILIES[name];
  const paper = { ...family.paper, smallPool: 5 };
  const solve = (options) => generateColumns(highs, family.generate(size, 7), options);

  it("reaches one LP value under every strategy", async () => {
    const { objective } = await solve({ strategy: addAll });
    for (const strategy of [
      noSelection(paper),
      sortSelection(paper, 5),
      randomSelection(paper, 5, 1),
      expertSelection(highs, paper),
      baselineSelection({ blocks: 3, smoothing: 0.8, centre: "best" }),
      baselineSelection({ blocks: 3, smoothing: 0.8, centre: "last" }),
    ]) {
      const result = await solve({ strategy, removal: family.removal });
      expect(result.objective / objective).toBeCloseTo(1, 7);
    }
  });

  it("ends at the optimum under the harshest removal and senseless pricing advice", async () => {
    const { objective } = await solve({ strategy: addAll });
    const random = new Random(1);
    const strategy = async ({ duals, candidates }) => ({
      selected: [...candidates.keys()].slice(0, 3),
      pricingDuals: duals.map((dual) => dual * 3 * random.normal()),
      blend: random.float(),
    });
    const result = await solve({ strategy, removal: { above: 0, downTo: 0 } });
    expect(result.objective / objective).toBeCloseTo(1, 7);
    expect(result.columns.length).toBeLessThan(result.columnsAdded);
  });

  it("shows the strategy the master as solved", async () => {
    const iterations = [];
    await solve({
      strategy: baselineSelection(family.baseline),
      features: true,
      onIteration: (one) => iterations.push(one),
    });
    for (const { request, objective } of iterations) {
      const { duals, candidates, master, rhs, tolerance } = request;
      expect(master.reduce((sum, { cost, value }) => sum + cost * value, 0) / objective).toBeCloseTo(1, 7);
      expect(duals.reduce((sum, dual, row) => sum + dual * rhs[row], 0) / objective).toBeCloseTo(1, 7);
      const prices = candidates.map((column) => priceOf(column, duals));
      expect(candidates.map((column) => column.reducedCost)).toEqual(prices.toSorted((a, b) => a - b));
      expect(prices.at(-1)).toBeLessThan(-tolerance);
      const features = [...candidates, ...master].map((column) => column.features);
      expect(new Set(features.map((own) => own.length)).size).toBe(1);
      expect(features.flat().every(Number.isFinite)).toBe(true);
    }
  });
});

it("deletes what the strategy drops, and hands its state back", async () => {
  const requests = [];
  const strategy = async (request) => {
    requests.push(request);
    const unused = request.master.findIndex((column) => priceOf(column, request.duals) > 1e-3);
    return { selected: [0], drop: requests.length === 9 ? [unused] : [], state: requests.length };
  };
  await generateColumns(highs, FAMILIES.cutting.generate(20, 1), { strategy });
  expect(requests.slice(0, 3).map((request) => request.state)).toEqual([undefined, 1, 2]);
  expect(requests.slice(7, 11).map((request) => request.master.length)).toEqual([27, 28, 28, 29]);
});

it("brings the first columns back when a master cannot be solved without them", async () => {
  const solve = (strategy) => generateColumns(highs, FAMILIES.cutting.generate(20, 1), { strategy });
  let requests = 0;
  const dropsAllOnce = async ({ master }) => ({
    selected: [0],
    drop: ++requests === 3 ? [...master.keys()] : [],
  });
  expect((await solve(dropsAllOnce)).objective).toBeCloseTo((await solve(addAll)).objective, 6);
});

it("reports a time-out as such, with the time split", async () => {
  let now = 0;
  const result = await generateColumns(highs, FAMILIES.crew.generate(20, 1), {
    strategy: addAll,
    timeLimitMs: 4,
    clock: () => now++,
  });
  expect(result).toMatchObject({
    optimal: false,
    iterations: 2,
    ms: { master: 2, pricing: 2, selection: 1, total: 5 },
  });
});

it("lets the columns of a block share a resource row, but no task row", () => {
  const candidates = [[0, 2], [1, 2], [0], [0, 1]].map((rows) => ({ cost: 1, rows }));
  const request = { candidates, senses: ["=", ">=", "<="] };
  expect(inDisjointBlocks(request, 1)).toEqual([0, 1]);
  expect(inDisjointBlocks(request, 2)).toEqual([0, 1, 2]);
});
