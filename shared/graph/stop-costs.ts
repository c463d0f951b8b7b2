/**
 * Costs between stops on a network, where a search of all of it from every stop would be too slow. Each
 * stop's nearest others have exact costs. The rest have lower bounds from landmarks, as in Goldberg and
 * Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005. A table keeps them as they
 * are, so that a bound on its tours is a true one. Good tours seldom use them.
 */
import { EdgewiseError } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { Costs } from "./costs.ts";
import { MatrixCosts } from "./matrix-costs.ts";
import { type PairCost, RoadCosts } from "./road-costs.ts";
import { ShortestPaths } from "./shortest-paths.ts";
import { SparseCosts } from "./sparse-costs.ts";

/** Up to this many stops have a full table. */
const TABLED_STOPS = 1000;
/** The searches that fill a table may together settle this many nodes, which takes about half a second. */
const TABLE_NODES = 4_000_000;
/** A search always finds this many stops. With those that find it, a stop has about `ARCS_A_STOP` exact arcs. */
const NEAR_STOPS = 32;
const ARCS_A_STOP = 40;
const LANDMARKS = 12;
/** Among many stops, a search would otherwise seek out the far pairs whose bounds are much too low. */
const FAR_FACTOR = 2.5;

/** `stops` lists distinct nodes of `roads`. */
export function costsBetween(roads: SparseCosts, stops: Int32Array, limits: Limits): Costs {
  const most = Math.max(TABLED_STOPS, Math.floor(limits.edges / ARCS_A_STOP));
  if (stops.length > most) {
    const detail = `The limit "edges" is ${limits.edges}, which allows ${most} stops, and this request has ${stops.length}. Send less, or raise the limit.`;
    throw new EdgewiseError("limit", "limit-exceeded", detail);
  }
  const forward = new ShortestPaths(roads.outgoing, limits);
  const backward = roads.symmetric ? forward : new ShortestPaths(roads.incoming, limits);
  const stopOf = new Int32Array(roads.size).fill(-1);
  stops.forEach((node, stop) => {
    stopOf[node] = stop;
  });
  const network = { stops, stopOf, forward, backward };
  return stops.length <= TABLED_STOPS ? tableOf(network) : nearAndFar(network);
}

interface Network {
  stops: Int32Array;
  /** Each node's number as a stop, or -1. */
  stopOf: Int32Array;
  /** One object, where every road serves both ways. */
  forward: ShortestPaths;
  backward: ShortestPaths;
}

/** Visits stops, nearest first, for as long as `visit` returns true. No stop left out is nearer than the result. */
function scan(
  { stops, stopOf }: Network,
  paths: ShortestPaths,
  source: number,
  visit: (stop: number, distance: number, found: number, settled: number) => boolean,
): number {
  paths.start(stops[source]);
  for (let node = paths.settle(), found = 0, settled = 1; node >= 0; node = paths.settle(), settled++) {
    if (stopOf[node] < 0) continue;
    if (!visit(stopOf[node], paths.distances[node], ++found, settled) || found === stops.length)
      return paths.distances[node];
  }
  return Infinity;
}

function tableOf(network: Network): Costs {
  const { stops, forward, backward } = network;
  const size = stops.length;
  const costs = new Float64Array(size * size).fill(Number.NaN);
  const twoWay = forward === backward;
  const radii = new Float64Array(size).map((_, from) =>
    scan(network, forward, from, (to, distance, found, settled) => {
      costs[from * size + to] = distance;
      if (twoWay) costs[to * size + from] = distance;
      return found <= NEAR_STOPS || settled * size < TABLE_NODES;
    }),
  );
  let least: PairCost | null = null;
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      if (!Number.isNaN(costs[from * size + to])) continue;
      least ??= landmarkBound(network).least;
      costs[from * size + to] = Math.max(radii[from], twoWay ? radii[to] : 0, least(from, to));
    }
  }
  return new MatrixCosts({ kind: "matrix", size, costs });
}

function nearAndFar(network: Network): Costs {
  const { stops, forward, backward } = network;
  const size = stops.length;
  const directed = forward !== backward;
  const capacity = (directed ? 2 : 1) * size * (NEAR_STOPS + 1);
  const [sources, targets] = [new Int32Array(capacity), new Int32Array(capacity)];
  const weights = new Float64Array(capacity);
  let count = 0;
  const list = (from: number, to: number, cost: number): void => {
    [sources[count], targets[count], weights[count]] = [from, to, cost];
    count++;
  };
  const outRadii = new Float64Array(size);
  for (let from = 0; from < size; from++) {
    outRadii[from] = scan(network, forward, from, (to, distance, found) => {
      if (directed || distance >= outRadii[to]) list(from, to, distance);
      return found <= NEAR_STOPS;
    });
  }
  const scanInto = (to: number): number =>
    scan(network, backward, to, (from, distance, found) => {
      if (distance >= outRadii[from]) list(from, to, distance);
      return found <= NEAR_STOPS;
    });
  const inRadii = directed ? outRadii.map((_, to) => scanInto(to)) : outRadii;
  const near = new SparseCosts({
    kind: "edges",
    nodeCount: size,
    sources: sources.subarray(0, count),
    targets,
    weights,
    nodeWeights: null,
    directed,
  });
  const { least, largest } = landmarkBound(network);
  const far: PairCost = (from, to) => FAR_FACTOR * Math.max(outRadii[from], inRadii[to], least(from, to));
  return new RoadCosts({
    near,
    far,
    outRadii,
    inRadii,
    largest: FAR_FACTOR * Math.max(largest, near.largest),
  });
}

/** By the triangle inequality through a few stops, each as far as can be from those before it. */
function landmarkBound(network: Network): { least: PairCost; largest: number } {
  const { stops, forward, backward } = network;
  const twoWay = forward === backward;
  const width = twoWay ? LANDMARKS : 2 * LANDMARKS;
  /** For each stop, its distance from each landmark and, with one-way roads, the negative of that to it. */
  const positions = new Float64Array(stops.length * width);
  const nearest = new Float64Array(stops.length).fill(Infinity);
  let largest = 0;
  for (let axis = 0, landmark = 0; axis < width; axis++) {
    const isBack = !twoWay && axis % 2 === 1;
    if (!isBack)
      landmark = nearest.reduce((best, distance, stop) => (distance > nearest[best] ? stop : best), 0);
    const paths = isBack ? backward : forward;
    scan(network, paths, landmark, () => true);
    stops.forEach((node, stop) => {
      const distance = paths.distances[node];
      positions[stop * width + axis] = isBack ? -distance : distance;
      nearest[stop] = Math.min(nearest[stop], distance);
      if (distance < Infinity) largest = Math.max(largest, distance);
    });
  }
  const least: PairCost = (from, to) => {
    let bound = 0;
    for (let axis = 0; axis < width; axis++) {
      const step = positions[to * width + axis] - positions[from * width + axis];
      const length = twoWay ? Math.abs(step) : step;
      if (length > bound) bound = length;
    }
    return bound;
  };
  return { least, largest };
}
