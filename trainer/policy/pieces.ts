import { sequence, transpose } from "../../shared/graph/adjacency.ts";
import {
  type EdgeData,
  type InstanceData,
  type MatrixData,
  type PointData,
  ROUND_TRIP,
  type SetData,
} from "../../shared/graph/instance-data.ts";
import { setsOf } from "../../shared/problems/setcover/policy/sets.ts";
import type { Random } from "../../shared/support/random.ts";
import type { Example } from "./example.ts";

/** In nodes, cities, or sets plus elements. */
export function sizeOfData(data: InstanceData): number {
  if (data.kind === "edges") return data.nodeCount;
  if (data.kind === "points") return data.x.length;
  return data.kind === "matrix" ? data.size : data.costs.length + data.elementCount;
}

/** The example itself if it is small enough; else the neighbourhood of a random place in it. */
export function pieceOf(example: Example, size: number, random: Random): Example {
  const { data, route } = example;
  if (sizeOfData(data) <= size) return example;
  const cut = { edges: graphPiece, points: pointPiece, matrix: matrixPiece, sets: setPiece }[data.kind];
  return { data: cut(data as never, size, random), route: { ...ROUND_TRIP, roundTrip: route.roundTrip } };
}

/** Numbers the first `size` of `count` nodes that a breadth-first walk from random starts reaches. */
function ball(
  count: number,
  size: number,
  random: Random,
  neighboursOf: (node: number) => Iterable<number>,
): Map<number, number> {
  const reached = new Map<number, number>();
  const queue: number[] = [];
  const reach = (node: number) => {
    if (reached.size < size && !reached.has(node)) reached.set(node, queue.push(node) - 1);
  };
  for (let head = 0; reached.size < size; head++) {
    while (head === queue.length) reach(random.below(count));
    for (const neighbour of random.shuffle([...neighboursOf(queue[head])])) reach(neighbour);
  }
  return reached;
}

/** Indexing a large instance costs more than cutting a piece from it, so each is indexed once. */
const indexes = new WeakMap<InstanceData, (row: number) => Int32Array>();

function rowsOf(data: EdgeData | SetData): (row: number) => Int32Array {
  let rows = indexes.get(data);
  if (!rows) {
    const { offsets, targets } =
      data.kind === "sets"
        ? transpose({ offsets: data.offsets, targets: data.elements }, data.elementCount)
        : transpose(edgeEnds(data), data.nodeCount);
    rows = (row) => targets.subarray(offsets[row], offsets[row + 1]);
    indexes.set(data, rows);
  }
  return rows;
}

function edgeEnds({ sources, targets }: EdgeData): { offsets: Int32Array; targets: Int32Array } {
  return {
    offsets: sequence(sources.length + 1).map((edge) => 2 * edge),
    targets: sequence(2 * sources.length).map((end) => (end & 1 ? targets : sources)[end >> 1]),
  };
}

function graphPiece(data: EdgeData, size: number, random: Random): EdgeData {
  const { sources, targets, weights, nodeWeights } = data;
  const edgesAt = rowsOf(data);
  const kept = ball(data.nodeCount, size, random, (node) =>
    edgesAt(node).map((edge) => sources[edge] + targets[edge] - node),
  );
  const isInside = (edge: number) => kept.has(sources[edge]) && kept.has(targets[edge]);
  const edges = [...new Set([...kept.keys()].flatMap((node) => [...edgesAt(node).filter(isInside)]))];
  const renumbered = (ends: Int32Array) => Int32Array.from(edges, (edge) => kept.get(ends[edge]) ?? 0);
  return {
    ...data,
    nodeCount: size,
    sources: renumbered(sources),
    targets: renumbered(targets),
    weights: weights && Float64Array.from(edges, (edge) => weights[edge]),
    nodeWeights: nodeWeights && Float64Array.from(kept.keys(), (node) => nodeWeights[node]),
  };
}

function nearestOf(distances: Float64Array, size: number): Int32Array {
  const reach = distances.toSorted()[size - 1];
  return sequence(distances.length)
    .filter((city) => distances[city] <= reach)
    .slice(0, size);
}

function pointPiece(data: PointData, size: number, random: Random): PointData {
  const { x, y, z } = data;
  const centre = random.below(x.length);
  const squares = x.map((_, city) => (x[city] - x[centre]) ** 2 + (y[city] - y[centre]) ** 2);
  const cities = nearestOf(squares, size);
  const axis = (values: Float64Array) => Float64Array.from(cities, (city) => values[city]);
  return { ...data, x: axis(x), y: axis(y), z: z && axis(z) };
}

function matrixPiece(data: MatrixData, size: number, random: Random): MatrixData {
  const centre = random.below(data.size);
  const cities = nearestOf(data.costs.subarray(centre * data.size, (centre + 1) * data.size), size);
  const costs = new Float64Array(size * size).map(
    (_, arc) => data.costs[cities[Math.floor(arc / size)] * data.size + cities[arc % size]],
  );
  return { kind: "matrix", size, costs };
}

/** Keeps the instance's proportion of elements, each with a fair sample of the sets that hold it. */
function setPiece(data: SetData, size: number, random: Random): SetData {
  const holdersOf = rowsOf(data);
  const membersOf = (set: number) => data.elements.subarray(data.offsets[set], data.offsets[set + 1]);
  const elementCount = Math.ceil((size * data.elementCount) / sizeOfData(data));
  const kept = ball(data.elementCount, elementCount, random, (element) =>
    membersOf(random.pick(holdersOf(element))),
  );
  const elements = [...kept.keys()];
  const sets = new Set<number>();
  // A cover comes first, even if it makes the piece a little too large.
  for (const element of elements) {
    if (!holdersOf(element).some((set) => sets.has(set))) sets.add(random.pick(holdersOf(element)));
  }
  for (const set of random.shuffle(elements.flatMap((element) => [...holdersOf(element)]))) {
    if (sets.size < size - elementCount) sets.add(set);
  }
  const members = [...sets].map((set) => [...membersOf(set)].flatMap((element) => kept.get(element) ?? []));
  return setsOf(
    members,
    elementCount,
    Float64Array.from(sets, (set) => data.costs[set]),
  );
}
