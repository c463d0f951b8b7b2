import type { Highs } from "highs";
import type { Column, ColumnProblem } from "./column.ts";
import { type Counts, dive } from "./dive.ts";
import type { LoopResult } from "./loop.ts";
import { Master } from "./master.ts";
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

/** A whole solution: a dive from the root LP, the family's own search, and a MIP over every column seen. Null if none is found. */
export async function solveInteger<C extends Column>(
  highs: Highs,
  problem: ColumnProblem<C>,
  root: LoopResult<C>,
  { strategy, mipSeconds }: IntegerOptions,
): Promise<Use<C>[] | null> {
  const { seen, counts } = await dive(highs, problem, root, strategy);
  let best = counts;
  // Pricing stops within its tolerance, by which each column in use could still be too dear.
  const lpBound = root.objective - problem.tolerance * root.values.reduce((sum, value) => sum + value, 0);
  const wholeCosts = [...seen].every((column) => column.artificial || Number.isInteger(column.cost));
  const bound = wholeCosts ? Math.ceil(lpBound) : root.objective * (1 + 1e-9);
  const mayImprove = () => mipSeconds > 0 && costOf(best) > bound;

  if (best && problem.improve && mayImprove()) {
    best = new Map(problem.improve([...best.keys()]).map((column) => [column, 1]));
    for (const column of best.keys()) seen.add(column);
  }
  if (mayImprove()) {
    const found = bestAmong(highs, problem, seen, best, mipSeconds);
    if (costOf(found) < costOf(best)) best = found;
  }
  return best && Array.from(best, ([column, count]) => ({ column, count }));
}

function costOf(counts: Counts<Column> | null): number {
  return counts ? [...counts].reduce((sum, [column, count]) => sum + count * column.cost, 0) : Infinity;
}

function bestAmong<C extends Column>(
  highs: Highs,
  problem: ColumnProblem<C>,
  seen: Set<C>,
  start: Counts<C> | null,
  seconds: number,
): Counts<C> | null {
  const columns = [...seen].filter((column) => !column.artificial);
  const mip = new Master<C>(highs, problem);
  try {
    mip.add(columns);
    const counts = start ? columns.map((column) => start.get(column) ?? 0) : undefined;
    const values = mip.solveInteger(0, { time_limit: seconds }, counts);
    return (
      values &&
      new Map(columns.flatMap((column, at) => (values[at] > 0.5 ? [[column, Math.round(values[at])]] : [])))
    );
  } finally {
    mip.dispose();
  }
}
