/**
 * GWMIN2: Sakai, Togasaki and Yamazaki, "A note on greedy algorithms for the maximum weighted independent
 * set problem", 2003.
 */
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";
import { fromFlags } from "../../common/subsets.ts";
import { Worklist } from "../../common/worklist.ts";
import type { Solution } from "../../problem.ts";
import type { CoverInstance } from "../instance.ts";

const OPEN = 0;
const TAKEN = 1;
const IN_SET = 2;

/**
 * Puts in the independent set the node whose open neighbours weigh least against its own weight, and takes
 * those neighbours into the cover. With equal weights that is a node of minimum degree.
 */
export function greedyCover({ graph, weights, forced }: CoverInstance, work: Work): Solution {
  const { offsets, targets } = graph;
  const size = weights.length;
  const state = new Uint8Array(size);
  for (const node of forced) state[node] = TAKEN;
  const around = new Float64Array(size);
  for (let node = 0; node < size; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++)
      around[node] += weights[targets[entry]];
  }
  const ratio = (node: number): number => (weights[node] > 0 ? around[node] / weights[node] : Infinity);
  const heap = new IndexedHeap(around.map((_, node) => ratio(node)));
  const changed = new Worklist(size);
  let updates = 0;
  while (heap.size > 0) {
    const chosen = heap.pop();
    if (state[chosen] !== OPEN) continue;
    state[chosen] = IN_SET;
    for (let entry = offsets[chosen]; entry < offsets[chosen + 1]; entry++) {
      const taken = targets[entry];
      if (state[taken] !== OPEN) continue;
      state[taken] = TAKEN;
      for (let far = offsets[taken]; far < offsets[taken + 1]; far++) {
        const node = targets[far];
        if (state[node] !== OPEN) continue;
        around[node] -= weights[taken];
        changed.push(node);
      }
    }
    for (; changed.size > 0; updates++) {
      const node = changed.pop();
      if (state[node] === OPEN) heap.update(node, ratio(node));
    }
  }
  work.spend(size * 12 * Math.log2(size + 2) + 5 * targets.length + 35 * updates);
  return fromFlags(state, TAKEN);
}
