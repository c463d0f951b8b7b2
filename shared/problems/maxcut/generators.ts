/** Seeded instances of the structures that people bring, to tune and train on. */
import type { EdgeData } from "../../graph/instance-data.ts";
import { cubicTorus, preferential } from "../../graph/random-graphs.ts";
import type { Random } from "../../support/random.ts";
import { hubFormOfBinaries } from "./hub-form.ts";

type Pair = [number, number];
/** An edge. Among binary variables it is a product, and a loop is a linear term. */
type Term = [number, number, number];
type Generator = (random: Random, size: number) => Term[];

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: Math.round(count) }, (_, at) => make(at));
const pairsIn = (items: number[]): Pair[] =>
  items.flatMap((a, at) => items.slice(0, at).map((b): Pair => [a, b]));
const pairsOf = ({ sources, targets }: EdgeData): Pair[] =>
  times(sources.length, (at) => [sources[at], targets[at]]);
const weighted = (pairs: Pair[], weight: (a: number, b: number) => number): Term[] =>
  pairs.map(([a, b]) => [a, b, weight(a, b)]);
const linear = (count: number, weight: (at: number) => number): Term[] =>
  times(count, (at) => [at, at, weight(at)]);
/** Dense families have fewer nodes, so that their edges grow no faster than those of sparse ones. */
const denseNodes = (size: number): number[] => times(Math.min(size, 6 * Math.sqrt(size)), (at) => at);
const sideOf = (size: number, root: number): number => Math.max(3, Math.round(size ** (1 / root)));

function sparse(random: Random, size: number, degree: number): Pair[] {
  return times((size * degree) / 2, (at) => [at % size, (at + 1 + random.below(size - 1)) % size]);
}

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

/** `penalty` times the square of the variables' sum less `count`, without its constant. */
function exactly(count: number, variables: number[], penalty: number): Term[] {
  const squares = variables.map((variable): Term => [variable, variable, penalty * (1 - 2 * count)]);
  return [...squares, ...weighted(pairsIn(variables), () => 2 * penalty)];
}

function permutation(side: number, penalty: number): Term[] {
  const lines = times(side, (line) => [
    times(side, (at) => line * side + at),
    times(side, (at) => at * side + line),
  ]);
  return lines.flat().flatMap((line) => exactly(1, line, penalty));
}

const GRAPHS: Record<string, Generator> = {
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

/** Functions of binary variables, to be minimised. Most hold constraints as penalties. */
const QUBOS: Record<string, Generator> = {
  "random-qubo": (random, size) => [
    ...linear(size, () => random.between(-100, 100)),
    ...weighted(sparse(random, size, random.between(5, 50)), () => random.between(-100, 100)),
  ],
  "independent-set": (random, size) => [
    ...linear(size, () => -random.between(20, 100)),
    ...weighted(sparse(random, size, random.between(5, 20)), () => 200),
  ],
  assignment: (random, size) => [
    ...linear(sideOf(size, 2) ** 2, () => random.between(1, 100)),
    ...permutation(sideOf(size, 2), random.pick([100, 300, 1000])),
  ],
  colouring: (random, size) => {
    const [colours, nodes] = [4, Math.ceil(size / 4)];
    const clashes = sparse(random, nodes, 10).flatMap(([a, b]) =>
      times(colours, (colour): Pair => [a * colours + colour, b * colours + colour]),
    );
    const oneColour = times(nodes, (node) =>
      exactly(
        1,
        times(colours, (colour) => node * colours + colour),
        30,
      ),
    );
    return [...oneColour.flat(), ...weighted(clashes, () => random.between(1, 10))];
  },
  tour: (random, size) => {
    const side = sideOf(size, 2.4);
    const points = times(side, () => [random.below(100), random.below(100)]);
    const legs = times(side ** 3, (at): Term => {
      const [from, to, step] = [at % side, Math.floor(at / side) % side, Math.floor(at / side ** 2)];
      const length = Math.hypot(points[from][0] - points[to][0], points[from][1] - points[to][1]);
      return [from * side + step, to * side + ((step + 1) % side), Math.round(length)];
    });
    return [...legs, ...permutation(side, 150)];
  },
  portfolio: (random, size) => {
    const assets = denseNodes(size);
    const exposures = assets.map(() => times(4, () => random.normal()));
    const risks = weighted(pairsIn(assets), (a, b) =>
      Math.round(10 * exposures[a].reduce((sum, value, at) => sum + value * exposures[b][at], 0)),
    );
    return [
      ...linear(assets.length, () => -random.between(0, 100)),
      ...risks,
      ...exactly(Math.ceil(assets.length / 5), assets, 300),
    ];
  },
  bisection: (random, size) => {
    const nodes = denseNodes(size);
    const cut = sparse(random, nodes.length, 6).flatMap(([a, b]): Term[] => [
      [a, a, 1],
      [b, b, 1],
      [a, b, -2],
    ]);
    return [...cut, ...exactly(nodes.length >> 1, nodes, 2)];
  },
  "set-partitioning": (random, size) => {
    const rows = times(Math.ceil(size / 8), (): number[] => []);
    for (let set = 0; set < size; set++)
      for (const row of new Set(times(random.between(1, 4), () => random.pick(rows)))) row.push(set);
    return [...linear(size, () => random.between(10, 100)), ...rows.flatMap((row) => exactly(1, row, 150))];
  },
};

function asCut(terms: Term[]): Term[] {
  const [sources, targets] = [0, 1].map((end) => Int32Array.from(terms, (term) => term[end]));
  const nodeCount = 1 + terms.reduce((most, [a, b]) => Math.max(most, a, b), 0);
  const weights = Float64Array.from(terms, (term) => term[2]);
  const { data } = hubFormOfBinaries({
    kind: "edges",
    nodeCount,
    sources,
    targets,
    weights,
    nodeWeights: null,
    directed: false,
  });
  return pairsOf(data).map(([a, b], at): Term => [a, b, data.weights?.[at] ?? 1]);
}

/** Each edge once and no loops, so that no reader has to guess what a repeat means. */
function bodyOf(terms: Term[]): object {
  const edges = new Map<string, Term>();
  for (const [a, b, weight] of terms) {
    const [low, high] = a < b ? [a, b] : [b, a];
    if (a !== b) edges.set(`${low} ${high}`, [low, high, weight + (edges.get(`${low} ${high}`)?.[2] ?? 0)]);
  }
  return { edges: [...edges.values()] };
}

export const GENERATORS = Object.fromEntries(
  Object.entries({ ...GRAPHS, ...QUBOS }).map(([name, generate]) => [
    name,
    (random: Random, size: number) =>
      bodyOf(name in QUBOS ? asCut(generate(random, size)) : generate(random, size)),
  ]),
);
