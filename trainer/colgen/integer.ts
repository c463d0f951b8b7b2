import type { Column, ColumnProblem } from "./column.ts";
import { dive } from "./dive.ts";
import type { LoopResult } from "./loop.ts";
import { loadHighs, Master } from "./master.ts";
import type { Strategy } from "./strategy.ts";

export interface Use<C> {
  column: C;
  count: number;
}

export interface IntegerOptions {
  /** For the pricing rounds of the dive. */
  strategy: Strategy;
  /** For the MIP; with 0, the dive's solution stands. */
  mipSeconds: number;
}

/** A whole solution: a dive from the root LP, then a MIP over every column seen. Null if none is found. */
export async function solveInteger<C extends Column>(
  problem: ColumnProblem<C>,
  root: LoopResult<C>,
  { strategy, mipSeconds }: IntegerOptions,
): Promise<Use<C>[] | null> {
  const dived = await dive(problem, root, strategy);
  const all = dived.columns.map((column, at) => ({ column, count: dived.values?.[at] ?? 0 }));
  const uses = all.filter(({ column }) => !column.artificial);
  const feasible =
    dived.values !== null && all.every(({ column, count }) => !column.artificial || count === 0);
  const fromDive = feasible ? uses.filter(({ count }) => count > 0) : null;

  const wholeCosts = uses.every(({ column }) => Number.isInteger(column.cost));
  const reachable = wholeCosts ? Math.ceil(root.objective * (1 - 1e-6)) : root.objective * (1 + 1e-9);
  if (mipSeconds === 0 || (fromDive && totalCost(fromDive) <= reachable)) return fromDive;

  const mip = new Master<C>(await loadHighs(), problem);
  try {
    mip.add(uses.map(({ column }) => column));
    const start = feasible ? uses.map(({ count }) => count) : undefined;
    const values = mip.solveInteger(0, { time_limit: mipSeconds }, start);
    const fromMip = values && uses.map(({ column }, at) => ({ column, count: Math.round(values[at]) }));
    if (!fromMip || (fromDive && totalCost(fromDive) <= totalCost(fromMip))) return fromDive;
    return fromMip.filter(({ count }) => count > 0);
  } finally {
    mip.dispose();
  }
}

export function totalCost(uses: Use<Column>[]): number {
  return uses.reduce((sum, { column, count }) => sum + count * column.cost, 0);
}
