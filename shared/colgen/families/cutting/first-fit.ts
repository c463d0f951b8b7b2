/**
 * First-fit decreasing: Johnson, "Near-Optimal Bin Packing Algorithms", 1973. Ours fills one roll at a time and
 * repeats its pattern, which gives the same rolls in a time that does not grow with the demands.
 */
import type { Use } from "../../plan.ts";
import type { CuttingInstance } from "./instance.ts";
import type { Pattern } from "./problem.ts";

export function firstFitDecreasing(
  { capacity, items }: CuttingInstance,
  demands = items.map((item) => item.demand),
): Use<Pattern>[] {
  const left = [...demands];
  const uses: Use<Pattern>[] = [];
  let open = [...items.keys()].filter((row) => left[row] > 0).sort((a, b) => items[b].width - items[a].width);
  while (open.length > 0) {
    const column: Pattern = { cost: 1, rows: [], coefs: [] };
    let [room, count] = [capacity, Infinity];
    for (const row of open) {
      const pieces = Math.min(left[row], Math.floor(room / items[row].width));
      if (pieces === 0) continue;
      column.rows.push(row);
      column.coefs.push(pieces);
      room -= pieces * items[row].width;
      count = Math.min(count, Math.floor(left[row] / pieces));
    }
    for (const [at, row] of column.rows.entries()) left[row] -= count * column.coefs[at];
    uses.push({ column, count });
    open = open.filter((row) => left[row] > 0);
  }
  return uses;
}
