import { rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";
import { fromFlags } from "../../common/subsets.ts";
import type { Solution } from "../../problem.ts";
import type { CutInstance } from "../instance.ts";

/**
 * Places next the node whose placed neighbours favour one side most, as SG3 does in Kahruman, Kolotoglu,
 * Butenko and Hicks, "On greedy construction heuristics for the MAX-CUT problem", 2007. Where some cut
 * satisfies every edge, as in a tree or a bipartite graph, this finds it.
 */
export function greedyCut({ graph }: CutInstance, work: Work): Solution {
  const { offsets, targets, weights } = graph;
  const size = rowCount(graph);
  const spins = new Int8Array(size);
  const fields = new Float64Array(size);
  const heap = new IndexedHeap(new Float64Array(size));
  while (heap.size > 0) {
    const node = heap.pop();
    const spin = fields[node] > 0 ? 1 : -1;
    spins[node] = spin;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      const other = targets[entry];
      if (spins[other] !== 0) continue;
      fields[other] -= spin * weights[entry];
      heap.update(other, -Math.abs(fields[other]));
    }
  }
  work.spend(size * 10 * Math.log2(size + 2) + targets.length * 16);
  return fromFlags(spins);
}
