/** The greedy rule of Chvátal, "A greedy heuristic for the set-covering problem", 1979, and what mends a cover. */
import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";
import type { Solution } from "../../problem.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { CoverStage } from "../state.ts";

/** Ties go to the earlier set. On a lattice listed in order, that lays a regular pattern, which is far better. */
const TIE_BREAK = 1e-14;

/** The greedy cover, with a discount on each set for as much as the relaxation uses it. */
export const guidedGreedy: CoverStage = {
  name: "guided-greedy",
  run(state, { greedyDiscount }, work) {
    const { instance, pricing } = state;
    const costs = instance.costs.map((cost, set) => cost * (1 - greedyDiscount * pricing.amounts[set]));
    work.spend(8 * costs.length);
    const cover = greedySetCover({ ...instance, costs }, work);
    if (state.offer(withoutRedundant(instance, cover, work))) state.replacedStart = true;
  },
};

/** Takes the set of least cost per newly covered element, until all are covered. */
export function greedySetCover({ columns, rows, costs }: SetCoverInstance, work: Work): Solution {
  const { offsets, targets } = columns;
  const covered = new Uint8Array(rowCount(rows));
  const fresh = new Int32Array(costs.length);
  for (let set = 0; set < costs.length; set++) fresh[set] = offsets[set + 1] - offsets[set];
  const rank = (set: number): number =>
    fresh[set] > 0 ? (costs[set] / fresh[set]) * (1 + TIE_BREAK * set) : Number.POSITIVE_INFINITY;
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

/** Completes `chosen` to a cover, with the cheapest set of each element that it leaves uncovered. */
export function completed({ columns, rows, costs }: SetCoverInstance, chosen: Solution): Solution {
  const counts = new Int32Array(rowCount(rows));
  const cover = Array.from(chosen);
  for (const set of chosen) addTo(counts, columns, set, 1);
  for (let element = 0; element < counts.length; element++) {
    if (counts[element] > 0) continue;
    const sets = rows.targets.subarray(rows.offsets[element], rows.offsets[element + 1]);
    const cheapest = sets.reduce((best, set) => (costs[set] < costs[best] ? set : best));
    addTo(counts, columns, cheapest, 1);
    cover.push(cheapest);
  }
  return Int32Array.from(cover);
}

/** Drops each set whose elements the others cover, the dearest first. */
export function withoutRedundant(
  { columns, rows, costs }: SetCoverInstance,
  cover: Solution,
  work: Work,
): Solution {
  const { offsets, targets } = columns;
  const counts = new Int32Array(rowCount(rows));
  let entries = 0;
  for (const set of cover) {
    addTo(counts, columns, set, 1);
    entries += offsets[set + 1] - offsets[set];
  }
  const isRedundant = (set: number): boolean => {
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++)
      if (counts[targets[entry]] === 1) return false;
    return true;
  };
  const dropped = new Set<number>();
  for (const set of cover.filter(isRedundant).sort((first, second) => costs[second] - costs[first])) {
    if (!isRedundant(set)) continue;
    addTo(counts, columns, set, -1);
    dropped.add(set);
  }
  work.spend(1500 + 50 * cover.length + 3 * entries);
  return cover.filter((set) => !dropped.has(set));
}

function addTo(counts: Int32Array, { offsets, targets }: Adjacency, set: number, change: number): void {
  for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) counts[targets[entry]] += change;
}
