/** Seeded instances of shapes that nothing was trained or tuned on. */
import { Random } from "../../shared/support/random.ts";

type Pair = [number, number];

export interface Graph {
  nodeCount: number;
  /** Simple, over the nodes from 0. */
  edges: Pair[];
}

export interface CostedSet {
  cost: number;
  elements: number[];
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Draws until there are `edgeCount` different edges. */
function drawGraph(nodeCount: number, edgeCount: number, draw: (random: Random) => Pair): Graph {
  const random = new Random(1);
  const edges = new Map<number, Pair>();
  while (edges.size < edgeCount) {
    const [u, v] = draw(random);
    if (u !== v) edges.set(Math.min(u, v) * nodeCount + Math.max(u, v), [u, v]);
  }
  return { nodeCount, edges: [...edges.values()] };
}

const ISLAND = 50;

/** Each has at most `size` nodes and five times as many edges, as the limits do. `size` is at least 100. */
export const GRAPHS = {
  random: (size) => drawGraph(size, 5 * size, (random) => [random.below(size), random.below(size)]),
  "power-law": (size) =>
    drawGraph(size, 5 * size, (random) => [random.below(size), Math.floor(size * random.float() ** 3)]),
  disconnected: (size) =>
    drawGraph(size, 3 * size, (random) => {
      const first = ISLAND * random.below(Math.floor(size / ISLAND));
      return [first + random.below(ISLAND), first + random.below(ISLAND)];
    }),
  dense(size) {
    const nodes = Math.ceil(Math.sqrt(20 * size));
    return drawGraph(nodes, 5 * size, (random) => [random.below(nodes), random.below(nodes)]);
  },
  /** A torus with one diagonal, since a plain grid is bipartite and so trivial. */
  grid(size) {
    const side = Math.floor(Math.sqrt(size));
    const step = (node: number, down: number, right: number): Pair => [
      node,
      ((Math.floor(node / side) + down) % side) * side + ((node + right) % side),
    ];
    const edges = times(side * side, (node) => [step(node, 0, 1), step(node, 1, 0), step(node, 1, 1)]);
    return { nodeCount: side * side, edges: edges.flat() };
  },
  star: (size) => ({ nodeCount: size, edges: times(size - 1, (leaf): Pair => [0, leaf + 1]) }),
  clique(size) {
    const nodeCount = Math.floor(Math.sqrt(10 * size));
    return { nodeCount, edges: times(nodeCount, (u) => times(u, (v): Pair => [u, v])).flat() };
  },
} satisfies Record<string, (size: number) => Graph>;

function drawPoints(count: number, draw: (random: Random, index: number) => Pair): Pair[] {
  const random = new Random(2);
  return times(count, (index) => draw(random, index).map(Math.round) as Pair);
}

/** Within a square of side one million, roughly. */
export const POINTS = {
  uniform: (count) => drawPoints(count, (random) => [random.below(1e6), random.below(1e6)]),
  clustered(count) {
    const centres = drawPoints(12, (random) => [random.below(1e6), random.below(1e6)]);
    return drawPoints(count, (random) => {
      const [x, y] = random.pick(centres);
      return [x + 5e3 * random.normal(), y + 5e3 * random.normal()];
    });
  },
  grid(count) {
    const side = Math.ceil(Math.sqrt(count));
    return drawPoints(count, (_, at) => [(at % side) * 1e3, Math.floor(at / side) * 1e3]);
  },
  collinear: (count) => drawPoints(count, (random) => [random.below(1e6), 7]),
  equal: (count) => drawPoints(count, () => [7, 7]),
} satisfies Record<string, (count: number) => Pair[]>;

/** Distances with a random detour each way. A share of the arcs is missing, but never a whole round trip. */
export function roadMatrix(size: number, missingShare = 0): (number | null)[][] {
  const random = new Random(3);
  const points = POINTS.uniform(size);
  return points.map(([x, y], from) =>
    points.map(([u, v], to) => {
      if (to !== (from + 1) % size && random.float() < missingShare) return null;
      return (Math.hypot(x - u, y - v) * (1 + 0.3 * random.float())) / 100;
    }),
  );
}

/** Every element is in some set. */
export function randomSets(count: number, elementCount: number, perSet: number): CostedSet[] {
  const random = new Random(4);
  const sets = times(count, () => new Set<number>());
  for (let element = 0; element < elementCount; element++) sets[element % count].add(element);
  return sets.map((elements) => {
    while (elements.size < perSet) elements.add(random.below(elementCount));
    return { cost: random.between(1, 100), elements: [...elements] };
  });
}

/** One iteration of a partitioning problem, in which most candidates improve. */
export function columnRequest(rowCount: number, candidateCount: number, perColumn: number) {
  const random = new Random(5);
  const duals = times(rowCount, () => random.between(500, 1500) / 100);
  const candidates = randomSets(candidateCount, rowCount, perColumn).map(({ cost, elements }) => ({
    cost: elements.length * 10 - 15 + cost / 5,
    rows: elements,
  }));
  return { duals, candidates, master: duals.map((cost, row) => ({ cost, rows: [row], value: 1 })) };
}
