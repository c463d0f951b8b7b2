import type { Random } from "../support/random.ts";
import type { EdgeData } from "./instance-data.ts";

/** `ends` lists each edge's two nodes in turn. */
function graphOf(nodeCount: number, ends: number[]): EdgeData {
  const sideOf = (side: number) => new Int32Array(ends.length / 2).map((_, edge) => ends[2 * edge + side]);
  const [sources, targets] = [sideOf(0), sideOf(1)];
  return { kind: "edges", nodeCount, sources, targets, weights: null, nodeWeights: null, directed: false };
}

function graphWhere(nodeCount: number, isEdge: (a: number, b: number) => boolean): EdgeData {
  const ends: number[] = [];
  for (let a = 0; a < nodeCount; a++) for (let b = 0; b < a; b++) if (isEdge(a, b)) ends.push(a, b);
  return graphOf(nodeCount, ends);
}

function erdosRenyi(random: Random, nodeCount: number, density: number): EdgeData {
  return graphWhere(nodeCount, () => random.float() < density);
}

/** Each new node joins `degreeOf()` earlier ones, chosen in proportion to their degrees. */
export function barabasiAlbert(random: Random, nodeCount: number, degreeOf: () => number): EdgeData {
  const ends: number[] = [];
  for (let node = 1; node < nodeCount; node++) {
    const chosen = new Set<number>();
    for (const degree = Math.min(node, degreeOf()); chosen.size < degree; ) {
      chosen.add(ends.length > 0 ? random.pick(ends) : 0);
    }
    for (const other of chosen) ends.push(node, other);
  }
  return graphOf(nodeCount, ends);
}

/** Joins random points that lie close together, which makes many triangles. */
function geometric(random: Random, nodeCount: number, meanDegree: number): EdgeData {
  const [x, y] = [0, 1].map(() => new Float64Array(nodeCount).map(() => random.float()));
  const reach = meanDegree / (Math.PI * nodeCount);
  return graphWhere(nodeCount, (a, b) => (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < reach);
}

/** A cube of about `nodeCount` nodes whose opposite faces are joined. */
export function cubicTorus(nodeCount: number): EdgeData {
  const side = Math.max(3, Math.round(Math.cbrt(nodeCount)));
  const ends: number[] = [];
  for (let node = 0; node < side ** 3; node++) {
    for (const stride of [1, side, side * side]) {
      const wraps = Math.floor(node / stride) % side === side - 1;
      ends.push(node, node + stride - (wraps ? stride * side : 0));
    }
  }
  return graphOf(side ** 3, ends);
}

export function withEdgeWeights(graph: EdgeData, weightOf: () => number): EdgeData {
  return { ...graph, weights: new Float64Array(graph.sources.length).map(weightOf) };
}

export function withNodeWeights(graph: EdgeData, weightOf: () => number): EdgeData {
  return { ...graph, nodeWeights: new Float64Array(graph.nodeCount).map(weightOf) };
}

export const preferential = (random: Random, size: number): EdgeData => barabasiAlbert(random, size, () => 4);
export const uniform = (random: Random, size: number): EdgeData =>
  erdosRenyi(random, Math.min(size, 100), 0.15);

/** Sparse graphs of every texture: leaves and hubs, triangles, or neither. */
export function assorted(random: Random, size: number): EdgeData {
  const meanDegree = 2 + 8 * random.float();
  const texture = random.below(3);
  if (texture === 0) return geometric(random, size, meanDegree);
  if (texture === 1) return erdosRenyi(random, size, meanDegree / size);
  return barabasiAlbert(random, size, () => 1 + Math.floor(2 * meanDegree * random.float() ** 3));
}
