import {
  denseNodes,
  type Generator,
  linear,
  type Pair,
  pairsIn,
  sideOf,
  sparse,
  type Term,
  times,
  weighted,
} from "./terms.ts";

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

/** Functions of binary variables, to be minimised. Most hold constraints as penalties. */
export const QUBOS: Record<string, Generator> = {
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
