import { rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { IndexedHeap } from "../common/heap.ts";
import type { Solution } from "../problem.ts";
import type { SetCoverInstance } from "./instance.ts";

/** Takes the set of least cost per newly covered element, until all are covered. */
export function greedySetCover({ members, holders, costs }: SetCoverInstance, work: Work): Solution {
  const { offsets, targets } = members;
  const covered = new Uint8Array(rowCount(holders));
  const price = (set: number, fresh: number): number => (fresh > 0 ? costs[set] / fresh : Infinity);
  const heap = new IndexedHeap(costs.map((_, set) => price(set, offsets[set + 1] - offsets[set])));
  const chosen: number[] = [];
  let spent = costs.length * 20;
  for (let left = covered.length; left > 0; ) {
    // Prices only rise, so a key is brought up to date when it reaches the top.
    const set = heap.top;
    let fresh = 0;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) fresh += 1 - covered[targets[entry]];
    spent += 100 + 2 * (offsets[set + 1] - offsets[set]);
    if (price(set, fresh) > heap.keys[set]) {
      heap.update(set, price(set, fresh));
      continue;
    }
    chosen.push(heap.pop());
    left -= fresh;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) covered[targets[entry]] = 1;
  }
  work.spend(spent);
  return Int32Array.from(chosen);
}
