import { expect, it } from "vitest";
import { Random } from "../../../shared/support/random.ts";
import { graphInput, randomEdges, setsInput, solve, times } from "./subset-cases.ts";

const random = new Random(0);
const SIZE = 8000;
const BUDGET_MS = 40;
const weights = (count) => times(count, () => 1 + random.float());

/** Shapes on which a step that cannot be interrupted could grow with the square of the input. */
const SHAPES = {
  "heavy hubs over a sparse graph": () => {
    const spokes = times(2 * (SIZE - 2), (at) => [at % 2, 2 + (at >> 1)]);
    const edges = [...spokes, ...randomEdges(random, SIZE, 3 * SIZE)];
    return ["mvc", graphInput(SIZE, edges, [SIZE / 5, SIZE / 5, ...weights(SIZE - 2)])];
  },
  "a weighted graph that is nearly a clique": () => [
    "mvc",
    graphInput(400, randomEdges(random, 400, 250_000), weights(400)),
  ],
  "a fan": () => [
    "maxcut",
    graphInput(
      SIZE,
      times(2 * SIZE - 4, (at) => [2 + (at >> 1), at % 2 ? 1 + (at >> 1) : 0]),
    ),
  ],
  "a heavy path with light edges all along it": () => {
    const path = times(SIZE / 2, (at) => [at, at + 1, 1e9]);
    return ["maxcut", graphInput(SIZE, [...path, ...randomEdges(random, SIZE, 5 * SIZE)])];
  },
  "large sets that stay just behind the singletons": () => {
    const all = times(400, (element) => element);
    const sets = [...all.map((element) => [element]), ...times(400, (at) => all.toSpliced(at, 1))];
    return [
      "setcover",
      setsInput(400, sets, [
        ...all.map((at) => 1 / (400 - at)),
        ...weights(400).map((cost) => 1 + cost / 1e3),
      ]),
    ];
  },
};

it.each(Object.keys(SHAPES))("keeps to its budget on %s", (shape) => {
  const [name, input] = SHAPES[shape]();
  expect(solve(name, input, { budgetMs: BUDGET_MS }).usedMs).toBeLessThan(1.2 * BUDGET_MS);
});
