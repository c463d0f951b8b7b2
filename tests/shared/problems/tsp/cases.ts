import fc from "fast-check";
import { ROUND_TRIP } from "../../../../shared/graph/instance-data.ts";
import { tsp } from "../../../../shared/problems/tsp/index.ts";
import { runPipeline } from "../../../../shared/solve/pipeline.ts";
import { solveRequest } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { Random } from "../../../../shared/support/random.ts";

const METRICS = "euclidean sphere EUC_2D EUC_3D MAN_2D MAN_3D MAX_2D MAX_3D CEIL_2D ATT GEO".split(" ");

export function inputOf(data, route = ROUND_TRIP) {
  const name = (index) => `node ${index}`;
  return { data, route, nameItem: name, nameElement: name };
}

export function solve(input, options = {}) {
  return runPipeline(tsp, input, {
    method: "classical",
    seed: 0,
    model: null,
    limits: NODE_LIMITS,
    ...options,
  });
}

export function answer(body) {
  return solveRequest({ problem: "tsp", body, models: new Map(), limits: NODE_LIMITS });
}

export function points(size, place, metric = "euclidean") {
  const places = Array.from({ length: size }, (_, city) => place(city));
  const axis = (index) => Float64Array.from(places, (coordinates) => coordinates[index]);
  return { kind: "points", metric, x: axis(0), y: axis(1), z: places[0]?.length > 2 ? axis(2) : null };
}

export function matrix(size, cost) {
  const costs = new Float64Array(size * size).map((_, arc) => cost(Math.floor(arc / size), arc % size));
  return { kind: "matrix", size, costs };
}

export function graph(nodeCount, edges, directed = false) {
  return {
    kind: "edges",
    nodeCount,
    sources: Int32Array.from(edges, (edge) => edge[0]),
    targets: Int32Array.from(edges, (edge) => edge[1]),
    weights: Float64Array.from(edges, (edge) => edge[2] ?? 1),
    nodeWeights: null,
    directed,
  };
}

export function randomPoints(size, random) {
  const metric = random.pick(METRICS);
  // A coarse grid gives equal points and tied costs.
  const coordinate = random.pick([() => random.float() * 80, () => random.below(6) * 3]);
  const data = points(size, () => Array.from({ length: metric.endsWith("3D") ? 3 : 2 }, coordinate), metric);
  return size % 3 === 0 ? { ...data, rounding: random.pick(["none", "nearest", "tenths"]) } : data;
}

function randomData(size, random) {
  const kind = random.below(3);
  if (kind === 0) return randomPoints(size, random);
  const weight = random.pick([
    () => random.below(4),
    () => random.below(1000),
    () => random.float() - 0.3,
    () => random.float() * 1e-10,
    () => (random.below(4) === 0 ? 1e9 : random.float()),
  ]);
  const directed = random.below(2) === 0;
  if (kind === 1) {
    const edge = () => [random.below(size), random.below(size), weight()];
    return graph(size, Array.from({ length: size * random.between(2, directed ? 7 : 4) }, edge), directed);
  }
  const missing = random.pick([0, 0.1, 0.7]);
  const { costs } = matrix(size, () => (random.float() < missing ? Infinity : weight()));
  return matrix(size, (a, b) => costs[directed || a < b ? a * size + b : b * size + a]);
}

/** Instances of every kind, with every kind of route. */
export function anyInput(least, most) {
  return fc.noShrink(fc.noBias(fc.nat())).map((seed) => {
    const random = new Random(seed);
    const size = random.between(least, most);
    const start = random.below(size);
    const end = (start + 1 + random.below(size - 1)) % size;
    const roundTrip = random.below(3) === 0;
    const route = {
      roundTrip,
      start: random.pick([null, start]),
      end: roundTrip ? null : random.pick([null, end]),
    };
    return inputOf(randomData(size, random), route);
  });
}

/** Each arc's cost by the checker, which shares nothing with the solver. */
export function costTable({ data }) {
  if (data.kind === "matrix") return data;
  if (data.kind === "points") {
    const place = (city) => [data.x[city], data.y[city], data.z?.[city] ?? 0];
    const pair = (a, b) =>
      inputOf({ ...points(2, (city) => place(city ? b : a), data.metric), rounding: data.rounding });
    return matrix(data.x.length, (a, b) => tsp.check(pair(a, b), Int32Array.of(0, 1)).objective / 2);
  }
  const { size, costs } = matrix(data.nodeCount, () => Infinity);
  data.weights.forEach((weight, edge) => {
    const [a, b] = [data.sources[edge], data.targets[edge]];
    for (const arc of data.directed ? [a * size + b] : [a * size + b, b * size + a])
      costs[arc] = Math.min(costs[arc], weight);
  });
  return { size, costs };
}

/** The optimum by recursion over the cities left; Infinity if there is no tour. */
export function optimum(input) {
  const { size, costs } = costTable(input);
  const { roundTrip, start, end } = input.route;
  const known = new Float64Array(size << size).fill(Number.NaN);
  const onward = (city, left) => {
    if (left === 0) return roundTrip ? costs[city * size] : end === null || city === end ? 0 : Infinity;
    if (Number.isNaN(known[left * size + city])) {
      let best = Infinity;
      for (let next = 0; next < size; next++) {
        const cost = costs[city * size + next];
        if (left & (1 << next) && cost < Infinity)
          best = Math.min(best, cost + onward(next, left ^ (1 << next)));
      }
      known[left * size + city] = best;
    }
    return known[left * size + city];
  };
  const firsts = roundTrip ? [0] : start === null ? Array.from({ length: size }, (_, city) => city) : [start];
  return Math.min(...firsts.map((first) => onward(first, (2 ** size - 1) ^ (1 << first))));
}

/** The cost of the shortest path between any two nodes, by Floyd and Warshall. */
export function closure(data) {
  const { size, costs } = costTable({ data });
  for (let node = 0; node < size; node++) costs[node * size + node] = 0;
  for (let via = 0; via < size; via++) {
    for (let a = 0; a < size; a++) {
      for (let b = 0; b < size; b++)
        costs[a * size + b] = Math.min(costs[a * size + b], costs[a * size + via] + costs[via * size + b]);
    }
  }
  return { kind: "matrix", size, costs };
}
