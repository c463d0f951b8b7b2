import { type Adjacency, rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";

/** Any graph may have a complement of this many nodes. Its rows take up to 6 MB. */
const SMALL = 1200;

/** The most nodes whose complement is built, beside a graph of so many entries. */
export function largestComplement(entries: number): number {
  return Math.max(SMALL, Math.floor(Math.sqrt(2.5 * entries)));
}

/**
 * The pairs among the first `size` nodes that are not edges, with each row in ascending order. An edge may
 * stand in both of its rows, or in that of its later node alone.
 */
export function complementOf(graph: Adjacency, work: Work, size = rowCount(graph)): Adjacency {
  const joined = new Uint8Array(size * size);
  let entries = size * (size - 1);
  for (let node = 0; node < size; node++) {
    joined[node * size + node] = 1;
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
      const other = graph.targets[entry];
      if (other > node) continue;
      joined[node * size + other] = 1;
      joined[other * size + node] = 1;
      entries -= 2;
    }
  }
  const offsets = new Int32Array(size + 1);
  const targets = new Int32Array(entries + 1);
  for (let node = 0, end = 0; node < size; node++) {
    for (let other = 0; other < size; other++) {
      targets[end] = other;
      end += 1 - joined[node * size + other];
    }
    offsets[node + 1] = end;
  }
  work.spend(2000 + 2 * size * size + 4 * graph.offsets[size]);
  return { offsets, targets: targets.subarray(0, entries) };
}
