/** Seeded graphs with the structure of real uses. Dense ones stop growing at about 300,000 edges. */
import { barabasiAlbert } from "../../graph/random-graphs.ts";
import type { Random } from "../../support/random.ts";
import { bitCount } from "../common/bits.ts";

type Edges = number[][];

export interface GraphBody {
  nodes: { id: number; weight: number }[];
  edges: Edges;
}

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

/** Equal, spread evenly, nearly equal, heavy-tailed, or growing with the degree. */
const WEIGHTINGS: ((random: Random, degree: number) => number)[] = [
  () => 1,
  () => 1,
  (random) => random.between(1, 200),
  (random) => random.between(80, 120),
  (random) => Math.ceil(100 * Math.exp(random.normal())),
  (random, degree) => (1 + degree) * random.between(8, 12),
];

function weighted(structure: (random: Random, size: number) => Edges) {
  return (random: Random, size: number): GraphBody => {
    const weigh = random.pick(WEIGHTINGS);
    const edges = structure(random, Math.max(size, 8)).filter(([a, b]) => a !== b);
    const degrees = new Int32Array(edges.reduce((most, [a, b]) => Math.max(most, a, b), 0) + 1);
    for (const ends of edges) for (const node of ends) degrees[node]++;
    return { nodes: times(degrees.length, (id) => ({ id, weight: weigh(random, degrees[id]) })), edges };
  };
}

/** Joins the nodes that need a common resource. */
function sharing(needs: number[][]): Edges {
  const users: number[][] = [];
  return needs.flatMap((resources, node) => {
    const rivals = new Set(resources.flatMap((resource) => users[resource] ?? []));
    for (const resource of resources) users[resource] = [...(users[resource] ?? []), node];
    return Array.from(rivals, (rival) => [rival, node]);
  });
}

function pairsWhere(size: number, isEdge: (a: number, b: number) => boolean): Edges {
  return times(size, (a) => times(a, (b) => [b, a]).filter(([b]) => isEdge(b, a))).flat();
}

/** Joins each node to `count` others. */
function linked(size: number, count: number, other: (node: number, turn: number) => number): Edges {
  return times(size * count, (at) => [at % size, other(at % size, Math.floor(at / size)) % size]);
}

export const COVER_GENERATORS = {
  /** Each place's label has four positions, and covers cells of the map. */
  "map-labels": weighted((random, size) => {
    const side = Math.ceil(Math.sqrt(size * random.between(2, 8)));
    const corners = times(size >> 2, () => [random.below(side * side), random.between(3, 9)]);
    const cells = ([corner, width]: number[], position: number) =>
      times(width * 3, (at) => {
        const [x, y] = [(position & 1) * (width - 1), (position >> 1) * 2];
        return corner + side * (Math.floor(at / width) + 2 - y) + (at % width) + width - x;
      });
    return sharing(corners.flatMap((place) => times(4, (position) => cells(place, position))));
  }),
  /** Transmitters that interfere within a radius. */
  disks: weighted((random, size) => {
    const radius = Math.sqrt(random.between(12, 60) / (Math.PI * size));
    const points = times(size, () => [random.float(), random.float()]).sort((a, b) => a[0] - b[0]);
    return points.flatMap(([x, y], a) => {
      const edges: Edges = [];
      for (let b = a + 1; b < size && points[b][0] - x < radius; b++) {
        if ((points[b][0] - x) ** 2 + (points[b][1] - y) ** 2 < radius ** 2) edges.push([a, b]);
      }
      return edges;
    });
  }),
  /** A grid with a random diagonal in each square. */
  mesh: weighted((random, size) => {
    const side = Math.ceil(Math.sqrt(size));
    const diagonals = times(size - side - 1, (a) =>
      random.below(2) ? [a, a + side + 1] : [a + 1, a + side],
    );
    return [...linked(size, 2, (a, turn) => a + side ** turn), ...diagonals];
  }),
  /** A cubic lattice with defects, which keep it from being bipartite. */
  lattice: weighted((random, size) => {
    const side = Math.round(Math.cbrt(size));
    return linked(size, 3, (a, turn) => a + side ** turn + +(random.float() < 0.1));
  }),
  "sparse-random": weighted((random, size) => linked(size, random.between(2, 10), () => random.below(size))),
  regular: weighted((random, size) => {
    const orders = times(random.between(2, 4), () => random.shuffle(times(size, (a) => a)));
    return linked(size, orders.length, (a, turn) => orders[turn][a]);
  }),
  "scale-free": weighted((random, size) => {
    const degree = random.between(4, 12);
    const { sources, targets } = barabasiAlbert(random, size, () => degree);
    return Array.from(sources, (source, edge) => [source, targets[edge]]);
  }),
  "small-world": weighted((random, size) =>
    linked(size, random.between(3, 8), (a, turn) =>
      random.float() < 0.2 ? random.below(size) : a + turn + 1,
    ),
  ),
  communities: weighted((random, size) => {
    const group = random.between(15, 80);
    return linked(size, 7, (a, turn) => (turn ? a - (a % group) + random.below(group) : random.below(size)));
  }),
  /** Each job may run in any of four slots, on some machine. */
  scheduling: weighted((random, size) => {
    const slots = (job: number, start: number, length: number) => [
      job,
      ...times(length, (at) => size + start + at),
    ];
    return sharing(times(size, (at) => slots(at >> 2, random.below(2 * size), 4 + ((at >> 2) % 17))));
  }),
  /** A triangle for each clause of a 3-SAT formula, and an edge between opposite literals. */
  satisfiability: weighted((random, size) => {
    const variables = Math.ceil(size / 3 / 4.2);
    const literals = times(size, () => random.below(2 * variables));
    const same = sharing(literals.map((literal) => [literal >> 1]));
    const triangles = sharing(times(size, (at) => [Math.floor(at / 3)]));
    return [...triangles, ...same.filter(([a, b]) => literals[a] !== literals[b])];
  }),
  /** A clique for each variable's values, random forbidden pairs, and a hidden solution. */
  constraints: weighted((random, size) => {
    const values = Math.round(Math.min(size, 1500) ** 0.44);
    const variables = Math.round(Math.min(size, 1500) / values);
    const density = (5.5 * Math.log(variables)) / variables;
    const tightness = times(variables ** 2, () => (random.float() < density ? 0.25 : 0));
    return pairsWhere(values * variables, (a, b) => {
      const [first, second] = [Math.floor(a / values), Math.floor(b / values)];
      const hidden = a % values === first % values && b % values === second % values;
      return first === second || (!hidden && random.float() < tightness[first * variables + second]);
    });
  }),
  /** Words that a code cannot both hold, since they differ in too few bits. */
  codes: weighted((random, size) => {
    const distance = random.between(3, 4);
    return pairsWhere(Math.min(size, 2000), (a, b) => bitCount(a ^ b) < distance);
  }),
  "dense-random": weighted((random, size) => {
    const density = random.pick([0.1, 0.3, 0.5, 0.8]);
    return pairsWhere(Math.min(size, Math.floor(Math.sqrt(6e5 / density))), () => random.float() < density);
  }),
  /** Bids for bundles of goods, each worth about the sum of its goods' prices. */
  auction(random: Random, size: number): GraphBody {
    const count = Math.min(size, 900);
    const prices = times(Math.ceil(count * random.pick([0.5, 1, 1.5])), () => random.between(50, 150));
    const largest = random.pick([8, 25, 60, 100]);
    const bundle = () => new Set(times(random.between(2, largest), () => random.below(prices.length)));
    const bids = times(count, () => [...bundle()]);
    const worth = (goods: number[]) => goods.reduce((sum, good) => sum + prices[good], 0);
    const nodes = bids.map((goods, id) => ({ id, weight: worth(goods) * random.between(90, 110) }));
    return { nodes, edges: sharing(bids) };
  },
};
