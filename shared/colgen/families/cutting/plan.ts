import type { Use } from "../../plan.ts";
import { ensure } from "../ensure.ts";
import type { CuttingInstance } from "./instance.ts";
import type { Pattern } from "./problem.ts";

export interface CuttingPlan {
  patterns: { rolls: number; cuts: { width: number; count: number }[] }[];
}

/** Cuts exactly the demand: the master may overshoot it, and the surplus pieces are left uncut. */
export function cuttingPlan({ items }: CuttingInstance, uses: Use<Pattern>[]): CuttingPlan {
  const wanted = items.map((item) => item.demand);
  const patterns = new Map<string, CuttingPlan["patterns"][number]>();
  for (const { column, count } of uses.toSorted((a, b) => b.count - a.count)) {
    for (let left = count; left > 0; ) {
      const pieces = column.rows
        .map((row, at) => ({ row, count: Math.min(column.coefs[at], wanted[row]) }))
        .filter((piece) => piece.count > 0);
      if (pieces.length === 0) break;
      const rolls = Math.min(left, ...pieces.map((piece) => Math.floor(wanted[piece.row] / piece.count)));
      for (const piece of pieces) wanted[piece.row] -= rolls * piece.count;
      left -= rolls;
      const cuts = pieces.map((piece) => ({ width: items[piece.row].width, count: piece.count }));
      const key = JSON.stringify(cuts);
      patterns.set(key, { rolls: rolls + (patterns.get(key)?.rolls ?? 0), cuts });
    }
  }
  return { patterns: [...patterns.values()] };
}

/** Returns the number of rolls. */
export function checkPatterns({ capacity, items }: CuttingInstance, { patterns }: CuttingPlan): number {
  const made = new Map<number, number>();
  for (const { rolls, cuts } of patterns) {
    const used = cuts.reduce((sum, { width, count }) => sum + width * count, 0);
    ensure(used <= capacity, `a pattern takes ${used} of ${capacity}`);
    for (const { width, count } of cuts) made.set(width, (made.get(width) ?? 0) + rolls * count);
  }
  for (const { width, demand } of items) {
    ensure(made.get(width) === demand, `width ${width} is cut ${made.get(width) ?? 0} times, not ${demand}`);
  }
  return patterns.reduce((sum, pattern) => sum + pattern.rolls, 0);
}
