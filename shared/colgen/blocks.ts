import { disjointBlocks } from "../columns/blocks.ts";
import type { ColumnRequest } from "./strategy.ts";
import { joinedRows } from "./table.ts";

/** The candidates in the first `count` blocks that share no task row. A "<=" row is no task. */
export function inDisjointBlocks({ candidates, senses }: ColumnRequest, count: number): number[] {
  const order = [...candidates.keys()];
  const resources = new Uint8Array(senses.map((sense) => Number(sense === "<=")));
  const blocks = disjointBlocks(joinedRows(candidates), order, senses.length, count, resources);
  return order.filter((position) => blocks[position] < count);
}
