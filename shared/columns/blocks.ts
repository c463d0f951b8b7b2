import type { ScaledMaster } from "./stabilise/scaled-master.ts";
import { ranking } from "./vectors.ts";

export const BLOCKS = 16;
const WORD = 32;

/** The disjoint block of each candidate, filled in order of the given reduced costs. */
export function blocksBy(scaled: ScaledMaster, reducedCosts: Float64Array, taskLoad: number): Int32Array {
  const shared = new Uint8Array(scaled.loads.length);
  for (let row = 0; row < shared.length; row++) shared[row] = Number(scaled.loads[row] > taskLoad);
  const order = ranking(reducedCosts.subarray(0, scaled.candidateCount));
  return disjointBlocks(scaled, order, shared.length, BLOCKS, shared);
}

/**
 * Puts each column, in the given order, in the first block where no column shares a row with it.
 * Returns the block of every column: `blockCount` if none fits or the column is not in `order`.
 */
export function disjointBlocks(
  { offsets, rows }: { offsets: Int32Array; rows: Int32Array },
  order: ArrayLike<number>,
  rowCount: number,
  blockCount: number,
  ignoredRows?: Uint8Array,
): Int32Array {
  const blocks = new Int32Array(offsets.length - 1).fill(blockCount);
  // A bit for each block that covers the row, so one pass over a column tries 32 blocks.
  const taken = new Int32Array(rowCount);
  for (let first = 0; first < blockCount; first += WORD) {
    taken.fill(0);
    for (let rank = 0; rank < order.length; rank++) {
      const column = order[rank];
      if (blocks[column] < blockCount) continue;
      const end = offsets[column + 1];
      let clashes = 0;
      for (let entry = offsets[column]; entry < end; entry++) clashes |= taken[rows[entry]];
      const firstFree = ~clashes & (clashes + 1);
      const block = first + WORD - 1 - Math.clz32(firstFree);
      if (firstFree === 0 || block >= blockCount) continue;
      blocks[column] = block;
      for (let entry = offsets[column]; entry < end; entry++) {
        if (!ignoredRows?.[rows[entry]]) taken[rows[entry]] |= firstFree;
      }
    }
  }
  return blocks;
}
