import type { ColumnRequest } from "./strategy.ts";

/**
 * Puts each candidate in turn in the first block where it shares no task row, and returns those in
 * the first `blocks`. A "<=" row limits a resource and is no task.
 */
export function inDisjointBlocks({ candidates, senses }: ColumnRequest, blocks: number): number[] {
  const words = Math.ceil(blocks / 32);
  // One bit for each row and block: whether the block covers the row.
  const taken = new Int32Array(senses.length * words);
  const kept: number[] = [];
  candidates.forEach(({ rows }, position) => {
    for (let word = 0; word < words; word++) {
      let clash = 0;
      for (const row of rows) clash |= taken[row * words + word];
      const firstFree = ~clash & (clash + 1);
      if (firstFree === 0) continue;
      if (word * 32 + 31 - Math.clz32(firstFree) >= blocks) return;
      for (const row of rows) if (senses[row] !== "<=") taken[row * words + word] |= firstFree;
      kept.push(position);
      return;
    }
  });
  return kept;
}
