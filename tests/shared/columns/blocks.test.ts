import fc from "fast-check";
import { expect, test } from "vitest";
import { joinedRows } from "../../../shared/colgen/table.ts";
import { disjointBlocks } from "../../../shared/columns/blocks.ts";

test("each column is in the first block that it fits, past 32 blocks too", () => {
  const lists = fc.array(fc.uniqueArray(fc.nat(4), { maxLength: 4 }), { maxLength: 120, size: "max" });
  const ignored = Uint8Array.of(0, 0, 0, 0, 1);
  const property = fc.property(lists, fc.integer({ min: 1, max: 70 }), (columns, count) => {
    const taken = Array.from({ length: count + 1 }, () => new Set());
    const expected = columns.map((rows) => {
      const block = taken.findIndex(
        (held, at) => at === count || rows.every((row) => row === 4 || !held.has(row)),
      );
      for (const row of rows) taken[block].add(row);
      return block;
    });
    const joined = joinedRows(columns.map((rows) => ({ cost: 0, rows })));
    expect([...disjointBlocks(joined, [...columns.keys()], 5, count, ignored)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
