import { rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { IndexedHeap } from "../common/heap.ts";
import type { Solution } from "../problem.ts";
import type { SetCoverInstance } from "./instance.ts";

/**
 * Takes the set of least cost per newly covered element, until all are covered. With `prices`, a set's
 * cost is first lowered by the prices of those elements.
 */
export function greedySetCover(
  { members, holders, costs }: SetCoverInstance,
  work: Work,
  prices?: Float64Array,
): Solution {
  const { offsets, targets } = members;
  const covered = new Uint8Array(rowCount(holders));
  const fresh = new Int32Array(costs.length);
  const net = costs.slice();
  for (let set = 0; set < costs.length; set++) {
    fresh[set] = offsets[set + 1] - offsets[set];
    if (prices)
      for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) net[set] -= prices[targets[entry]];
  }
  const rank = (set: number): number => {
    if (fresh[set] === 0) return Number.POSITIVE_INFINITY;
    return net[set] > 0 ? net[set] / fresh[set] : net[set] * fresh[set];
  };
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
      const price = prices ? prices[element] : 0;
      for (let at = holders.offsets[element]; at < holders.offsets[element + 1]; at++) {
        fresh[holders.targets[at]]--;
        net[holders.targets[at]] += price;
      }
    }
  }
  work.spend(
    1500 +
      25 * costs.length +
      (prices ? 3.5 : 2.5) * targets.length +
      8 * sifts * Math.log2(costs.length + 1),
  );
  return Int32Array.from(chosen);
}
