/** Smallest-last order: Matula and Beck, "Smallest-last ordering and clustering and graph coloring algorithms", 1983. */
import type { Adjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";

/** Puts last the node with fewest neighbours among those left, or with `sign` -1, fewest in the complement. */
export function peelingOrder({ offsets, targets }: Adjacency, sign: 1 | -1, work: Work): Int32Array {
  const size = offsets.length - 1;
  const heap = new IndexedHeap(
    new Float64Array(size).map((_, node) => sign * (offsets[node + 1] - offsets[node])),
  );
  const placed = new Uint8Array(size);
  const order = new Int32Array(size);
  while (heap.size > 0) {
    const node = heap.pop();
    order[heap.size] = node;
    placed[node] = 1;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (!placed[targets[entry]]) heap.update(targets[entry], heap.keys[targets[entry]] - sign);
    }
  }
  work.spend(1000 + 12 * size * Math.log2(size + 2) + 10 * targets.length);
  return order;
}
