import { disjointBlocks } from "../../shared/columns/blocks.ts";
import type { ColumnRequest } from "./strategy.ts";

/** The candidates in the first `count` blocks that share no task row. A "<=" row is no task. */
export function inDisjointBlocks({ candidates, senses }: ColumnRequest, count: number): number[] {
  const offsets = new Int32Array(candidates.length + 1);
  for (const [at, { rows }] of candidates.entries()) offsets[at + 1] = offsets[at] + rows.length;
  const rows = new Int32Array(offsets[candidates.length]);
  for (const [at, candidate] of candidates.entries()) rows.set(candidate.rows, offsets[at]);
  const order = [...candidates.keys()];
  const resources = Uint8Array.from(senses, (sense) => Number(sense === "<="));
  const blocks = disjointBlocks({ offsets, rows }, order, senses.length, count, resources);
  return order.filter((position) => blocks[position] < count);
}
