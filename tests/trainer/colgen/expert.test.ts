import { expect, it } from "vitest";
import { solveExpert } from "../../../trainer/colgen/expert.ts";
import { FAMILIES } from "../../../trainer/colgen/families/index.ts";
import { generateColumns } from "../../../trainer/colgen/loop.ts";
import { addAll, priceOf, solveListed } from "./truth.ts";

async function requestsOf(name, size, seed) {
  const requests = [];
  await generateColumns(FAMILIES[name].generate(size, seed), {
    strategy: addAll,
    onIteration: ({ request }) => requests.push(request),
  });
  return requests;
}

it.each(["crew", "vrptw", "cutting"])(
  "takes the fewest candidates that give the best next master: %s",
  async (name) => {
    for (const whole of (await requestsOf(name, 10, 3)).slice(0, 3)) {
      const request = { ...whole, candidates: whole.candidates.slice(0, 5) };
      const { master, candidates } = request;
      const subsets = [];
      for (let mask = 0; mask < 2 ** candidates.length; mask++) {
        const taken = candidates.filter((_, at) => mask & (1 << at));
        subsets.push({ size: taken.length, objective: await solveListed(request, [...master, ...taken]) });
      }
      const best = subsets.at(-1).objective;
      const fewest = Math.min(
        ...subsets.filter(({ objective }) => objective < best + 1e-6).map(({ size }) => size),
      );

      const { chosen, stillImproving, objective, duals } = await solveExpert(request);
      expect(objective / best).toBeCloseTo(1, 7);
      expect(chosen).toHaveLength(fewest);
      const pricingOut = [...candidates.keys()].filter(
        (at) => priceOf(candidates[at], duals) < -request.tolerance,
      );
      expect(stillImproving.toSorted()).toEqual(pricingOut);
    }
  },
);

const twoRows = {
  rhs: [1, 1],
  senses: ["=", "="],
  duals: [5, 5],
  master: [
    { cost: 5, rows: [0] },
    { cost: 5, rows: [1] },
  ],
  candidates: [
    { cost: 2, rows: [0] },
    { cost: 2, rows: [1] },
    { cost: 4, rows: [0, 1] },
  ],
};

it("prefers one column to two that do the same", async () => {
  expect(await solveExpert(twoRows)).toMatchObject({ chosen: [2], objective: 4 });
});

it("labels a maximisation whose rows count from 1", async () => {
  const mirror = ({ cost, rows }) => ({ cost: -cost, rows: rows.map((row) => row + 1) });
  const { master, candidates } = twoRows;
  const request = {
    ...twoRows,
    sense: "max",
    indexBase: 1,
    duals: [-5, -5],
    master: master.map(mirror),
    candidates: candidates.map(mirror),
  };
  expect(await solveExpert(request)).toMatchObject({ chosen: [2], objective: -4 });
});

it("honours upper bounds", async () => {
  const candidates = [
    { cost: 1, rows: [0], upper: 0.5 },
    { cost: 2, rows: [0] },
  ];
  expect(await solveExpert({ ...twoRows, candidates })).toMatchObject({ chosen: [0, 1], objective: 6.5 });
});

it("names the cause when a log holds only part of the master", async () => {
  const request = { ...twoRows, master: [], candidates: twoRows.candidates.slice(0, 1) };
  await expect(solveExpert(request)).rejects.toMatchObject({ code: "incomplete-master" });
});
