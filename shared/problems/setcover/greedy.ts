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
  let fresh = 0;
  let spent = 1500 + costs.length * 10;
  const rank = (set: number): number => {
    let cost = costs[set];
    fresh = 0;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) {
      const open = 1 - covered[targets[entry]];
      fresh += open;
      if (prices) cost -= open * prices[targets[entry]];
    }
    spent += 15 + 1.5 * (offsets[set + 1] - offsets[set]);
    if (fresh === 0) return Number.POSITIVE_INFINITY;
    return cost > 0 ? cost / fresh : cost * fresh;
  };
  const heap = new IndexedHeap(costs.map((_, set) => rank(set)));
  const siftNs = 8 * Math.log2(costs.length + 1);
  const chosen: number[] = [];
  for (let left = covered.length; left > 0; spent += siftNs) {
    // Ranks only rise, so a key is brought up to date when it reaches the top.
    const set = heap.top;
    const key = rank(set);
    if (key > heap.keys[set]) {
      heap.update(set, key);
      continue;
    }
    chosen.push(heap.pop());
    left -= fresh;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) covered[targets[entry]] = 1;
  }
  work.spend(spent);
  return Int32Array.from(chosen);
}
