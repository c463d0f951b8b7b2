import type { Column, ColumnProblem } from "../../shared/colgen/column.ts";
import { Random } from "../../shared/support/random.ts";

const TOLERANCE = 3e-7;
const ENOUGH_FROM_SEARCH = 100;

/** An adjacency matrix, with a density between 0.5 and 0.7. */
export function generateGraph(nodes: number, seed: number): Uint8Array[] {
  const random = new Random(seed);
  const density = 0.5 + 0.2 * random.float();
  const adjacent = Array.from({ length: nodes }, () => new Uint8Array(nodes));
  for (let u = 0; u < nodes; u++) {
    for (let v = 0; v < u; v++) if (random.float() < density) adjacent[u][v] = adjacent[v][u] = 1;
  }
  return adjacent;
}

/** The fractional chromatic number: cover the nodes with independent sets (Mehrotra and Trick, 1996). */
export function colouringProblem(adjacent: Uint8Array[]): ColumnProblem {
  const nodes = [...adjacent.keys()];
  return {
    rhs: nodes.map(() => 1),
    senses: nodes.map(() => ">="),
    tolerance: TOLERANCE,
    initialColumns: nodes.map((node) => ({ cost: 1, rows: [node] })),
    price(duals) {
      const heaviestFirst = nodes.toSorted((a, b) => duals[b] - duals[a]);
      const grow = (seed: number[]): number[] => {
        const set = [...seed];
        for (const node of heaviestFirst) {
          if (set.every((member) => member !== node && !adjacent[member][node])) set.push(node);
        }
        return set.sort((a, b) => a - b);
      };
      const improves = (set: number[]): boolean =>
        set.reduce((sum, node) => sum + duals[node], 0) > 1 + TOLERANCE;
      let sets = nodes.map((node) => grow([node])).filter(improves);
      if (sets.length < ENOUGH_FROM_SEARCH / 10) {
        const found = heavySets(adjacent, duals, heaviestFirst);
        sets = [...sets, ...found.map((set) => (improves(grow(set)) ? grow(set) : set))];
      }
      const distinct = new Map(sets.map((rows): [string, Column] => [rows.join(), { cost: 1, rows }]));
      return [...distinct.values()];
    },
  };
}

/** Branch and bound for independent sets that weigh more than 1. Empty only if there is none. */
function heavySets(adjacent: Uint8Array[], weights: ArrayLike<number>, heaviestFirst: number[]): number[][] {
  const found: number[][] = [];
  const chosen: number[] = [];
  const branch = (open: number[], missing: number): void => {
    // A set takes at most one node of a clique, so each clique adds only its heaviest to the bound.
    const cliques: number[][] = [];
    for (const node of open) {
      const clique = cliques.find((members) => members.every((member) => adjacent[node][member]));
      if (clique) clique.push(node);
      else cliques.push([node]);
    }
    let bound = cliques.reduce((sum, clique) => sum + weights[clique[0]], 0);
    let left = open;
    for (const clique of cliques.reverse()) {
      if (bound <= missing) return;
      for (const node of clique) {
        if (found.length >= ENOUGH_FROM_SEARCH) return;
        left = left.filter((other) => other !== node);
        chosen.push(node);
        if (weights[node] > missing) found.push([...chosen]);
        else
          branch(
            left.filter((other) => !adjacent[node][other]),
            missing - weights[node],
          );
        chosen.pop();
      }
      bound -= weights[clique[0]];
    }
  };
  branch(
    heaviestFirst.filter((node) => weights[node] > 0),
    1 + TOLERANCE,
  );
  return found;
}
