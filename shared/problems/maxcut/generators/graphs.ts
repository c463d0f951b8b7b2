import { cubicTorus, preferential } from "../../../graph/random-graphs.ts";
import type { Random } from "../../../support/random.ts";
import {
  denseNodes,
  type Generator,
  type Pair,
  pairsIn,
  pairsOf,
  sideOf,
  sparse,
  type Term,
  times,
  weighted,
} from "./terms.ts";

/** Joins each cell of a square to those at these offsets, where `keep` says so. */
function lattice(
  size: number,
  steps = [
    [1, 0],
    [0, 1],
  ],
  keep = (): boolean => true,
): Pair[] {
  const side = sideOf(size, 2);
  return times(side * side, (cell) =>
    steps
      .filter(
        ([x, y]) =>
          (cell % side) + x >= 0 && (cell % side) + x < side && cell + y * side < side * side && keep(),
      )
      .map(([x, y]): Pair => [cell, cell + x + y * side]),
  ).flat();
}

const NEARBY = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
  [2, 0],
  [0, 2],
];

function anyWeights(random: Random): () => number {
  return random.pick([
    () => 1,
    () => random.between(1, 100),
    () => random.pick([-1, 1]),
    () => random.normal(),
  ]);
}

export const GRAPHS: Record<string, Generator> = {
  "sparse-random": (random, size) =>
    weighted(sparse(random, size, random.between(4, 20)), anyWeights(random)),
  "dense-random": (random, size) =>
    weighted(
      pairsIn(denseNodes(size)).filter(() => random.float() < 0.7),
      anyWeights(random),
    ),
  "scale-free": (random, size) => weighted(pairsOf(preferential(random, size)), anyWeights(random)),
  "heavy-tailed-weights": (random, size) =>
    weighted(sparse(random, size, 10), () => Math.ceil(10 * Math.exp(1.5 * random.normal()))),
  "planar-spin-glass": (random, size) => weighted(lattice(size), () => Math.round(1000 * random.normal())),
  "cubic-spin-glass": (random, size) => weighted(pairsOf(cubicTorus(size)), () => random.pick([-1, 1])),
  interference: (random, size) =>
    weighted(
      lattice(size, NEARBY, () => random.float() < 0.7),
      anyWeights(random),
    ),
  "noisy-communities": (random, size) =>
    weighted(sparse(random, size, 8), (a, b) => ((a + b) % 2 === +(random.float() < 0.3) ? -1 : 1)),
  "number-partitioning": (random, size) => {
    const numbers = denseNodes(size).map(() => random.between(1, 10_000));
    return weighted(pairsIn(denseNodes(size)), (a, b) => numbers[a] * numbers[b]);
  },
  "random-field": (random, size) => {
    const [hub, repulsive] = [sideOf(size, 2) ** 2, random.pick([0, 0.05, 0.2])];
    const bonds = weighted(
      lattice(size, NEARBY.slice(0, 4)),
      () => random.between(1, 20) * (random.float() < repulsive ? 1 : -1),
    );
    return [...bonds, ...times(hub, (cell): Term => [cell, hub, random.between(-40, 40)])];
  },
};
