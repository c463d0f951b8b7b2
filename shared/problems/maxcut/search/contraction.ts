import { undirected, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { Cut } from "../value.ts";

/** Each cut takes one bit of a node's pattern. */
export const MOST_CUTS = 32;

export interface Contraction {
  /** A cut of this graph names the blocks to move. Its weight is what the first cut then gains. */
  graph: WeightedAdjacency;
  blocks: Int32Array;
}

/** Joins neighbours that all of the cuts keep together, or all keep apart. */
export function contract(
  { offsets, targets, weights }: WeightedAdjacency,
  cuts: Cut[],
  work: Work,
): Contraction {
  const base = cuts[0].sides;
  const size = base.length;
  const patterns = new Int32Array(size);
  for (let at = 1; at < cuts.length; at++) {
    const cut = cuts[at].sides;
    for (let node = 0; node < size; node++) patterns[node] |= (cut[node] ^ base[node]) << at;
  }
  const blocks = new Int32Array(size).fill(-1);
  const stack = new Int32Array(size);
  let count = 0;
  let crossing = 0;
  for (let root = 0; root < size; root++) {
    if (blocks[root] >= 0) continue;
    blocks[root] = count;
    stack[0] = root;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        const other = targets[entry];
        if (patterns[other] !== patterns[root]) crossing++;
        else if (blocks[other] < 0) {
          blocks[other] = count;
          stack[top++] = other;
        }
      }
    }
    count++;
  }
  const sources = new Int32Array(crossing / 2);
  const ends = new Int32Array(sources.length);
  const gains = new Float64Array(sources.length);
  for (let node = 0, edge = 0; node < size; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      const other = targets[entry];
      if (blocks[other] <= blocks[node]) continue;
      sources[edge] = blocks[node];
      ends[edge] = blocks[other];
      gains[edge++] = base[node] === base[other] ? weights[entry] : -weights[entry];
    }
  }
  work.spend(5000 + size * (25 + cuts.length) + 8 * targets.length + 12 * crossing);
  return { graph: undirected(count, sources, ends, gains), blocks };
}
