/**
 * Iterated greedy: Culberson, "Iterated Greedy Graph Coloring and the Difficulty Landscape", 1992. Ours
 * colours the complement, and so partitions the graph into cliques.
 */

import { type Adjacency, rowCount, sequence, transpose } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { CoverSearch, CoverStage } from "../search/state.ts";

export const iteratedGreedy: CoverStage = {
  name: "iterated-greedy",
  applies: ({ equalWeights }) => equalWeights,
  run(search, tuned, work) {
    search.partition = shrinkPartition(search, tuned.partitionPatience, work);
    // A cover holds all but one node of each clique.
    search.raiseBound((search.size - rowCount(search.partition)) * search.weights[0]);
  },
};

/** Placing the nodes clique by clique, each in the first that it fits, never needs more cliques than before. */
function shrinkPartition(search: CoverSearch, patience: number, work: Work): Adjacency {
  const { graph, cliqueLabels: labels, setSize, random } = search;
  const size = labels.length;
  const oneEach = sequence(size + 1);
  let cliques = transpose({ offsets: oneEach, targets: labels }, size);
  let idle = 0;
  do {
    const before = rowCount(cliques);
    const { offsets } = cliques;
    const order = random.shuffle(oneEach.slice(0, before));
    const lengthOf = (clique: number): number => offsets[clique + 1] - offsets[clique];
    if (idle % 2 === 0) order.sort((first, second) => lengthOf(second) - lengthOf(first));
    const { placed, count } = placeFirstFit(graph, cliques, order);
    cliques = transpose({ offsets: oneEach, targets: placed }, count);
    idle = count < before ? 0 : idle + 1;
    work.spend(3000 + 25 * size + 12 * before * Math.log2(before + 1) + 4 * graph.targets.length);
  } while (idle < patience && rowCount(cliques) > setSize && !work.exhausted);
  return cliques;
}

function placeFirstFit(
  { offsets, targets }: Adjacency,
  cliques: Adjacency,
  order: Int32Array,
): { placed: Int32Array; count: number } {
  const size = cliques.targets.length;
  // Nodes not yet placed stand in a clique past the last, which nothing fits.
  const placed = new Int32Array(size).fill(size);
  const sizes = new Int32Array(size + 1);
  const met = new Int32Array(size + 1);
  let count = 0;
  for (let at = 0; at < order.length; at++) {
    for (let slot = cliques.offsets[order[at]]; slot < cliques.offsets[order[at] + 1]; slot++) {
      const node = cliques.targets[slot];
      let home = count;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        const clique = placed[targets[entry]];
        if (++met[clique] === sizes[clique] && clique < home) home = clique;
      }
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) met[placed[targets[entry]]] = 0;
      if (home === count) count++;
      placed[node] = home;
      sizes[home]++;
    }
  }
  return { placed, count };
}
