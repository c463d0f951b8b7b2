/** Seeded request bodies of the structures that tours come in. */
import type { MatrixData, PointData } from "../../graph/instance-data.ts";
import type { Random } from "../../support/random.ts";
import { clusteredCities, drilledCities, roadMatrix, uniformCities } from "./policy/cities.ts";

type Pair = [number, number];

/** A larger table would pass the Worker's limit. */
const MOST_ROWS = 1000;

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const pairsOf = ({ x, y }: PointData): Pair[] => times(x.length, (city) => [x[city], y[city]]);
const apart = (a: Pair, b: Pair): number => Math.round(1e4 * Math.hypot(a[0] - b[0], a[1] - b[1]));
const rowsOf = ({ size, costs }: MatrixData): number[][] =>
  times(size, (row) => Array.from(costs.subarray(row * size, (row + 1) * size)));

/** A matrix of the cost of doing one job after another. */
function sequencing<Job>(size: number, job: () => Job, cost: (first: Job, second: Job) => number): object {
  const jobs = times(Math.min(size, MOST_ROWS), job);
  return { matrix: jobs.map((first) => jobs.map((second) => cost(first, second))) };
}

/** An even number of nodes, so that a tour exists. */
function grid(size: number, width: number): Pair[] {
  const count = width * 2 * Math.max(1, Math.round(size / width / 2));
  const edges = times(count, (node): Pair[] => [
    [node, node % width < width - 1 ? node + 1 : count],
    [node, node + width],
  ]);
  return edges.flat().filter(([, other]) => other < count);
}

function weighted(edges: Pair[], random: Random): number[][] {
  return edges.map((edge) => [...edge, random.between(1, 100)]);
}

function bothWays(edges: Pair[]): Pair[] {
  return edges.flatMap(([a, b]): Pair[] => [
    [a, b],
    [b, a],
  ]);
}

/** A hidden tour among random edges. */
function planted(random: Random, size: number, extra: number): Pair[] {
  const order = random.shuffle(times(size, (node) => node));
  const tour = order.map((node, at): Pair => [node, order[(at + 1) % size]]);
  return random.shuffle([
    ...tour,
    ...times(extra * size, (): Pair => [random.below(size), random.below(size)]),
  ]);
}

/** In a flow shop with no waiting, how long after one job the next can start. */
function delay(first: number[], second: number[]): number {
  let [ahead, most] = [0, 0];
  first.forEach((time, machine) => {
    most = Math.max(most, ahead + time);
    ahead += time - second[machine];
  });
  return most;
}

const side = (size: number): number => Math.max(2, Math.round(Math.sqrt(size)));

export const TOUR_GENERATORS: Record<string, (random: Random, size: number) => object> = {
  uniform: (random, size) => ({ points: pairsOf(uniformCities(random, size)) }),
  clustered: (random, size) => ({ points: pairsOf(clusteredCities(random, size)) }),
  "circuit-board": (random, size) => ({ points: pairsOf(drilledCities(random, size)) }),
  "open-path": (random, size) => ({
    points: pairsOf(uniformCities(random, size)),
    roundTrip: false,
    start: 0,
  }),
  "towns-on-the-globe"(random, size) {
    const towns = times(side(size), () => [
      120 * random.float() - 60,
      300 * random.float() - 150,
      random.float() ** 3,
    ]);
    const place = ([lat, lon, spread]: number[]) => ({
      lat: lat + spread * random.normal(),
      lon: lon + spread * random.normal(),
    });
    return { points: times(size, () => place(towns[Math.floor(towns.length * random.float() ** 2)])) };
  },
  "drive-times": (random, size) => ({ matrix: rowsOf(roadMatrix(random, Math.min(size, MOST_ROWS))) }),
  "random-matrix": (random, size) =>
    sequencing(
      size,
      () => 0,
      () => random.between(1, 1000),
    ),
  "flow-shop"(random, size) {
    const machines = random.between(5, 20);
    return sequencing(size, () => times(machines, () => random.between(1, 99)), delay);
  },
  "stacker-crane": (random, size) =>
    sequencing(
      size,
      () => pairsOf(uniformCities(random, 2)),
      ([, drop], [pickup]) => apart(drop, pickup),
    ),
  changeovers(random, size) {
    const setups = times(side(size), () => times(side(size), () => random.between(20, 200)));
    const job = () => [random.below(setups.length), random.below(30)];
    return sequencing(
      size,
      job,
      ([a, hot], [b, hotter]) => (a === b ? 0 : setups[a][b]) + Math.max(hotter - hot, 2 * (hot - hotter)),
    );
  },
  "product-matrix": (random, size) =>
    sequencing(
      size,
      () => [random.between(1, size), random.between(1, size)],
      ([a], [, b]) => a * b,
    ),
  "tool-switches": (random, size) =>
    sequencing(
      size,
      () => times(24, () => random.below(2)),
      (a, b) => a.filter((tool, at) => tool !== b[at]).length,
    ),
  "one-way-streets"(random, size) {
    const places = pairsOf(uniformCities(random, size));
    const arcsFrom = (from: number) =>
      places
        .map((place, to) => [from, to, apart(places[from], place)])
        .sort((a, b) => a[2] - b[2])
        .slice(1, 13);
    return { directed: true, edges: times(size, arcsFrom).flat() };
  },
  grid: (random, size) => ({ directed: false, edges: weighted(grid(size, side(size)), random) }),
  strip: (random, size) => ({ directed: false, edges: weighted(grid(size, random.between(2, 6)), random) }),
  "one-way-grid": (random, size) => ({
    directed: true,
    edges: weighted(bothWays(grid(size, side(size))), random),
  }),
  "sparse-graph": (random, size) => ({ directed: false, edges: weighted(planted(random, size, 2), random) }),
  "sparse-one-way-graph": (random, size) => ({
    directed: true,
    edges: weighted(planted(random, size, 4), random),
  }),
};
