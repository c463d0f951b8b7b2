import { beforeAll, describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { learnedStrategy } from "../../../node/colgen/learned.ts";
import { loadHighs } from "../../../node/highs.ts";
import { FAMILIES } from "../../../shared/colgen/families/index.ts";
import { generateColumns } from "../../../shared/colgen/loop.ts";
import { selectColumns } from "../../../shared/columns/select.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { randomSelector } from "./selectors.ts";

const highs = await loadHighs();

beforeAll(startNodeBackend);

describe("drop", () => {
  const crowded = (cost, extra = {}) => {
    const idle = Array.from({ length: 600 }, (_, at) => ({
      cost: 9 + (at % 2) * at,
      rows: [0],
      value: 0,
      removable: at < 500,
    }));
    const master = [
      ...idle,
      ...[9, 10].map((own) => ({ cost: own, rows: [0], value: Number(own === cost) })),
    ];
    const body = {
      duals: [cost],
      rhs: [1],
      candidates: [{ cost: 1, rows: [0] }],
      master,
      advise: true,
      ...extra,
    };
    return selectColumns(body, randomSelector(), WORKER_LIMITS);
  };

  test("takes only removable, unused columns that price out, once the objective has fallen", () => {
    const first = crowded(10);
    expect(first.drop).toEqual([]);
    const { drop } = crowded(9, { state: first.state });
    expect(drop).toEqual(Array.from({ length: 250 }, (_, at) => 2 * at + 1));
  });

  test("takes nothing at an objective that was reached before", () => {
    const fallen = crowded(9, { state: crowded(10).state });
    const risen = crowded(10, { state: fallen.state });
    expect(crowded(9, { state: fallen.state }).drop).toEqual([]);
    expect(crowded(9, { state: risen.state }).drop).toEqual([]);
  });

  test("a damaged state is ignored", () => {
    const { state } = crowded(10);
    const flipped = `${state.slice(0, 150)}${state[150] === "A" ? "B" : "A"}${state.slice(151)}`;
    for (const damaged of ["", flipped, state.slice(1), `!${state.slice(1)}`, state.replace(/[^=]/g, "/")]) {
      expect(crowded(9, { state: damaged })).toEqual(crowded(9));
    }
  });
});

test("with a state, the network's word alone counts for less", () => {
  // Every score is a half, and the look-ahead has no use for so many of a kind.
  const models = randomSelector({ gain: 0, threshold: 0.4 });
  const candidates = Array.from({ length: 20 }, (_, at) => ({ cost: 1 + at, rows: [0] }));
  const body = { duals: [30], candidates, master: [{ cost: 30, rows: [0], value: 1 }], advise: true };
  const first = selectColumns(body, models, WORKER_LIMITS);
  expect(first.selected).toHaveLength(20);
  expect(selectColumns({ ...body, state: first.state }, models, WORKER_LIMITS).selected).toEqual([0, 1, 2]);
});

test.each([
  ["vrptw", 30],
  ["crew", 14],
  ["cutting", 25],
])(
  "%s ends at the same optimum whatever the weights, and whichever advice is followed",
  async (name, size) => {
    const problem = FAMILIES[name].generate(size, 3);
    const addAll = async ({ candidates }) => ({ selected: [...candidates.keys()] });
    const { objective } = await generateColumns(highs, problem, { strategy: addAll });
    for (const options of [
      {},
      { advice: "none" },
      { advice: "drop" },
      { model: "columns-paper" },
      { method: "classical" },
      { models: randomSelector({ gain: 5 }) },
    ]) {
      const result = await generateColumns(highs, problem, { strategy: await learnedStrategy(options) });
      expect(result.objective / objective).toBeCloseTo(1, 6);
    }
  },
);

test("the shipped model's advice saves pivots on a degenerate master", async () => {
  const problem = FAMILIES.crew.generate(40, 4);
  const pivots = async (advice) =>
    (await generateColumns(highs, problem, { strategy: await learnedStrategy({ advice }) })).pivots;
  expect(await pivots("all")).toBeLessThan(0.8 * (await pivots("none")));
});
