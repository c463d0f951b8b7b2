/**
 * Karp, "A Patching Algorithm for the Nonsymmetric Traveling-Salesman Problem", 1979. Ours also takes two-way
 * costs. It works in rounds, and tries only the edges of least reduced cost out of each subtour.
 */
import { sequence } from "../../../graph/adjacency.ts";
import { Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import { Fragments } from "../graph/fragments.ts";
import { ascending } from "../graph/radix-sort.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { TwoFactor } from "../graph/two-factor.ts";

const EDGES_TRIED = 12;
const SWAP_NS = 60;
const NODE_NS = 60;

/** For each node, the cheapest swap of two edges that joins its subtour to another, and what that adds. */
interface Swaps {
  paths: Int32Array;
  prices: Float64Array;
}

/** Joins the subtours into one cycle. It takes a missing arc only when no swap does without one. */
export function patchedCycle(
  graph: SymmetricInstance,
  factor: TwoFactor,
  penalties: Float64Array,
  work: Work,
): Int32Array {
  for (let joined = true; joined; ) {
    const subtours = factor.subtours();
    const { paths, prices } = cheapestSwaps(graph, factor, subtours, penalties, work);
    const order = ascending(prices, graph.size);
    const ceiling = prices[order[0]] < graph.missing / 2 && !work.exhausted ? graph.missing / 2 : Infinity;
    const rootOf = (node: number): number => {
      for (; subtours[node] !== node; node = subtours[node]) subtours[node] = subtours[subtours[node]];
      return node;
    };
    joined = false;
    for (const node of order) {
      if (!(prices[node] < ceiling)) break;
      const [a, b, c, d] = paths.subarray(4 * node, 4 * node + 4);
      if (rootOf(a) === rootOf(c) || !factor.has(a, b) || !factor.has(c, d)) continue;
      subtours[rootOf(a)] = rootOf(c);
      factor.exchange([a, b, c, d]);
      joined = true;
    }
    work.spend(graph.size * NODE_NS);
  }
  // Subtours that no swap could join are opened and chained.
  const fragments = new Fragments(graph);
  for (let slot = 0; slot < 2 * graph.size; slot++) fragments.join(slot >> 1, factor.links[slot]);
  return fragments.close(sequence(graph.size));
}

function cheapestSwaps(
  graph: SymmetricInstance,
  { links }: TwoFactor,
  groups: Int32Array,
  penalties: Float64Array,
  work: Work,
): Swaps {
  const paths = new Int32Array(4 * graph.size);
  const prices = new Float64Array(graph.size).fill(Infinity);
  const sizes = new Int32Array(graph.size);
  for (const group of groups) sizes[group]++;
  const find = graph.finder({ penalties, groups }, work);
  const list = new Shortlist(EDGES_TRIED);
  // With one-way costs, each swap has an arc that leaves the subtour, so arrival nodes need not search.
  for (let node = 0; node < graph.stops; node++) {
    if (2 * sizes[groups[node]] > graph.size) continue;
    list.clear();
    find(node, list);
    for (let option = 0; option < 4 * list.length; option++) {
      const target = list.items[option >> 2];
      const [beside, far] = [links[2 * node + (option & 1)], links[2 * target + ((option >> 1) & 1)]];
      const price =
        graph.cost(node, target) +
        graph.cost(beside, far) -
        graph.cost(node, beside) -
        graph.cost(target, far);
      if (!(price < prices[node])) continue;
      prices[node] = price;
      paths.set([beside, node, target, far], 4 * node);
    }
    work.spend(list.length * (SWAP_NS + 12 * graph.costNs));
  }
  return { paths, prices };
}
