import { rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";
import type { Solution } from "../../problem.ts";
import type { SetCoverInstance } from "../instance.ts";

/** Takes the set of least cost per newly covered element, until all are covered. */
export function greedySetCover({ columns, rows, costs }: SetCoverInstance, work: Work): Solution {
  const { offsets, targets } = columns;
  const covered = new Uint8Array(rowCount(rows));
  const fresh = new Int32Array(costs.length);
  for (let set = 0; set < costs.length; set++) fresh[set] = offsets[set + 1] - offsets[set];
  const rank = (set: number): number => (fresh[set] > 0 ? costs[set] / fresh[set] : Number.POSITIVE_INFINITY);
  const heap = new IndexedHeap(costs.map((_, set) => rank(set)));
  const chosen: number[] = [];
  let sifts = 0;
  for (let left = covered.length; left > 0; sifts++) {
    // Ranks only rise, so a key is brought up to date when it reaches the top.
    const set = heap.top;
    if (rank(set) > heap.keys[set]) {
      heap.update(set, rank(set));
      continue;
    }
    chosen.push(heap.pop());
    left -= fresh[set];
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) {
      const element = targets[entry];
      if (covered[element]) continue;
      covered[element] = 1;
      for (let at = rows.offsets[element]; at < rows.offsets[element + 1]; at++) fresh[rows.targets[at]]--;
    }
  }
  work.spend(1500 + 25 * costs.length + 2.5 * targets.length + 8 * sifts * Math.log2(costs.length + 1));
  return Int32Array.from(chosen);
}
