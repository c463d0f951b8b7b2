/** Covers from random matrices, graphs, designs and logic. */
import { barabasiAlbert } from "../../../graph/random-graphs.ts";
import type { Random } from "../../../support/random.ts";
import { fromSets, hitting, scaleBetween, times } from "./body.ts";

function randomMatrix(random: Random, setCount: number, elementCount: number, rowLength: number): number[][] {
  return hitting(times(elementCount, () => times(rowLength, () => random.below(setCount))));
}

/** Many more sets than elements, with costs from 1 to 100. */
export function randomWeighted(random: Random, size: number): object {
  const rowLength = Math.min(200, 2 + size * scaleBetween(random, 0.01, 0.05));
  return fromSets(randomMatrix(random, size, size / random.between(3, 10), rowLength), () =>
    random.between(1, 100),
  );
}

export function randomUnicost(random: Random, size: number): object {
  return fromSets(
    randomMatrix(random, size, size / random.between(1, 5), Math.min(size / 10, random.between(10, 60))),
  );
}

/** Many small groups, each of which must be hit. */
export function smallGroups(random: Random, size: number): object {
  const sets = randomMatrix(random, size, size * random.between(3, 8), random.between(3, 5));
  return fromSets(sets, random.below(2) ? () => random.between(20, 100) : undefined);
}

function closedNeighbourhoods(nodeCount: number, edges: number[][]): number[][] {
  const sets = times(nodeCount, (node) => [node]);
  for (const [a, b] of edges) {
    sets[a].push(b);
    sets[b].push(a);
  }
  return sets;
}

/** A lattice of squares, of triangles, or of a king's moves, with a few links missing. */
export function dominatingLattice(random: Random, size: number): object {
  const side = Math.ceil(Math.sqrt(size));
  // biome-ignore format: one line of offsets
  const steps = [[1, 0], [0, 1], [1, 1], [-1, 1]].slice(0, random.between(2, 4));
  const missing = random.pick([0, 0.02, 0.1]);
  const edges = times(side * side, (node) =>
    steps
      .map(([dx, dy]) => [(node % side) + dx, Math.floor(node / side) + dy])
      .filter(([x, y]) => x >= 0 && x < side && y < side && random.float() >= missing)
      .map(([x, y]) => [node, x + y * side]),
  );
  return fromSets(closedNeighbourhoods(side * side, edges.flat()));
}

export function dominatingRandom(random: Random, size: number): object {
  const edges = times(size * scaleBetween(random, 2, 12), () => [random.below(size), random.below(size)]);
  return fromSets(closedNeighbourhoods(size, edges));
}

/** A network with hubs, which cost more. */
export function dominatingHubs(random: Random, size: number): object {
  const { sources, targets } = barabasiAlbert(random, size, () => random.between(2, 8));
  const edges = Array.from(sources, (source, edge) => [source, targets[edge]]);
  return fromSets(closedNeighbourhoods(size, edges), (reached) => reached.length + random.between(5, 15));
}

/** Chooses edges of a grid of many dimensions so that every square has one. */
export function gridSquares(random: Random, size: number): object {
  const sides = [3];
  const strides = [1];
  let nodeCount = 3;
  while (nodeCount * sides.length < size) {
    strides.push(nodeCount);
    sides.push(random.pick([2, 2, 2, 3]));
    nodeCount *= sides[sides.length - 1];
  }
  const edge = (node: number, axis: number): number => node * sides.length + axis;
  const squares = times(nodeCount, (node) => {
    const axes = [...sides.keys()].filter(
      (axis) => Math.floor(node / strides[axis]) % sides[axis] < sides[axis] - 1,
    );
    return axes.flatMap((a, at) =>
      axes
        .slice(0, at)
        .map((b) => [edge(node, a), edge(node, b), edge(node + strides[a], b), edge(node + strides[b], a)]),
    );
  });
  return fromSets(hitting(squares.flat()));
}

/** Chooses numbers so that every arithmetic progression of a few terms has one. The relaxation says little here. */
export function progressions(random: Random, size: number): object {
  const count = Math.ceil(3 * Math.sqrt(size)) + random.below(10);
  const terms = random.between(3, 5);
  const groups = times(count, (first) =>
    times(Math.floor((count - 1 - first) / (terms - 1)), (step) =>
      times(terms, (term) => first + term * (step + 1)),
    ),
  );
  return fromSets(hitting(groups.flat()));
}

/**
 * The clauses of a circuit, some of whose gates must keep the values that a hidden input gives them. A set
 * is a literal, so the optimum is one set for each variable.
 */
export function circuit(random: Random, size: number): object {
  const values = times(2 + size * scaleBetween(random, 0.01, 0.1), () => random.below(2));
  const reach = scaleBetween(random, 20, Math.max(20, size / 2));
  const [xorShare, pinnedShare] = [0.6 * random.float(), scaleBetween(random, 0.02, 0.2)];
  const holds = (literal: number): number => values[literal >> 1] ^ (literal & 1);
  const clauses: number[][] = [];
  while (values.length < size / 2) {
    const out = 2 * values.length;
    const [a, b] = times(2, () => out - 1 - random.below(Math.min(out, 2 * reach)));
    const isXor = random.float() < xorShare;
    values.push(isXor ? holds(a) ^ holds(b) : holds(a) & holds(b));
    if (isXor) clauses.push([a, b, out ^ 1], [a ^ 1, b ^ 1, out ^ 1], [a ^ 1, b, out], [a, b ^ 1, out]);
    else clauses.push([a, out ^ 1], [b, out ^ 1], [a ^ 1, b ^ 1, out]);
    if (random.float() >= pinnedShare) continue;
    const [kept, other] = [out, a].map((literal) => literal ^ (1 - holds(literal)));
    clauses.push([kept, other ^ 1]);
  }
  return fromSets(hitting([...clauses, ...values.map((_, variable) => [2 * variable, 2 * variable + 1])]));
}
