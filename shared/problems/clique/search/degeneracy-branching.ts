/**
 * One small exact search for each node, among its neighbours that a degeneracy order puts before it:
 * Eppstein, Löffler and Strash, "Listing All Maximal Cliques in Sparse Graphs in Near-Optimal Time", 2010.
 * Ours seeks the heaviest clique by branch and bound, and stops at the first node that proves too hard.
 */
import type { Work } from "../../../support/work.ts";
import { wordsFor } from "../../common/bits.ts";
import { valuesAt } from "../../common/subsets.ts";
import { BranchAndBound } from "../../mvc/search/branch-and-bound.ts";
import type { CliqueSearch, CliqueStage } from "./state.ts";

export const degeneracyBranching: CliqueStage = {
  name: "degeneracy-branching",
  run(search, tuned, work) {
    const slots = new Int32Array(search.coreSize).fill(-1);
    const paths = new Float64Array(search.coreSize);
    work.spend(1000 + 2 * search.coreSize);
    while (!search.closed && !work.exhausted) {
      const node = search.coreSize - 1;
      const { offsets, targets } = search.earlier;
      const around = targets.subarray(offsets[node], offsets[node + 1]);
      const promising = search.weights[node] + heaviestPath(search, around, paths, work) > search.bestWeight;
      const share = Math.min(1, Math.max(tuned.nodePatience / search.coreSize, tuned.leastNodeShare));
      if (promising && !branchAround(search, node, around, slots, work.share(share))) return;
      search.coreSize--;
    }
  },
};

/** A clique is also a path through ever later nodes, so this bounds it. `paths` is all 0 between calls. */
function heaviestPath(
  { earlier: { offsets, targets }, weights }: CliqueSearch,
  around: Int32Array,
  paths: Float64Array,
  work: Work,
): number {
  let heaviest = 0;
  let entries = 0;
  for (const node of around) {
    let before = 0;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (paths[targets[entry]] > before) before = paths[targets[entry]];
    }
    paths[node] = before + weights[node];
    heaviest = Math.max(heaviest, paths[node]);
    entries += offsets[node + 1] - offsets[node];
  }
  for (const node of around) paths[node] = 0;
  work.spend(100 + 20 * around.length + 2 * entries);
  return heaviest;
}

/** Says whether the search was complete. `slots` is all -1 between calls. */
function branchAround(
  search: CliqueSearch,
  node: number,
  around: Int32Array,
  slots: Int32Array,
  work: Work,
): boolean {
  const { offsets, targets } = search.earlier;
  const words = wordsFor(around.length);
  const apart = new Int32Array(around.length * words).fill(-1);
  let entries = 0;
  for (let slot = 0; slot < around.length; slot++) {
    slots[around[slot]] = slot;
    apart[slot * words + (slot >> 5)] ^= 1 << slot;
    for (let entry = offsets[around[slot]]; entry < offsets[around[slot] + 1]; entry++, entries++) {
      const other = slots[targets[entry]];
      if (other < 0) continue;
      apart[slot * words + (other >> 5)] ^= 1 << other;
      apart[other * words + (slot >> 5)] ^= 1 << slot;
    }
  }
  for (const other of around) slots[other] = -1;
  work.spend(500 + 4 * entries);
  const floor = search.bestWeight - search.weights[node];
  const exact = new BranchAndBound(apart, valuesAt(search.weights, around), floor, work);
  const complete = exact.branch(0, 0, 0);
  if (exact.bestSet) search.offer(Int32Array.of(node, ...exact.bestSet.map((slot) => around[slot])));
  return complete;
}
