import { expect, it } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { expertChoice, stillImproving } from "../../../shared/colgen/expert.ts";
import { FAMILIES } from "../../../shared/colgen/families/index.ts";
import { generateColumns } from "../../../shared/colgen/loop.ts";
import { addAll, solveListed } from "./truth.ts";

const highs = await loadHighs();

async function requestsOf(name, size, seed) {
  const requests = [];
  await generateColumns(highs, FAMILIES[name].generate(size, seed), {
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

      const chosen = expertChoice(highs, request);
      const objective = await solveListed(request, [...master, ...chosen.map((at) => candidates[at])]);
      expect(objective / best).toBeCloseTo(1, 7);
      expect(chosen).toHaveLength(fewest);
    }
  },
);

const twoRows = {
  rhs: [1, 1],
  senses: ["=", "="],
  duals: [5, 5],
  tolerance: 1e-6,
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
  expect(expertChoice(highs, twoRows)).toEqual([2]);
});

it("lists the rejected candidates that improve the next master, best first", async () => {
  // With the first added, the duals are 2 and 5.
  const candidates = [...twoRows.candidates, { cost: 1, rows: [1] }, { cost: 3, rows: [0] }];
  expect(stillImproving(highs, { ...twoRows, candidates }, [0])).toEqual([3, 1, 2]);
});

it("honours upper bounds", async () => {
  const candidates = [
    { cost: 1, rows: [0], upper: 0.5 },
    { cost: 2, rows: [0] },
  ];
  expect(expertChoice(highs, { ...twoRows, candidates })).toEqual([0, 1]);
});

it("names the cause when a log holds only part of the master", async () => {
  const request = { ...twoRows, master: [], candidates: twoRows.candidates.slice(0, 1) };
  expect(() => expertChoice(highs, request)).toThrow(expect.objectContaining({ code: "incomplete-master" }));
});
