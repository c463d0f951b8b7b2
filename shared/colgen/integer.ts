/** From the root LP to a whole solution: diving, then a MIP over every column seen (the restricted master heuristic). */
import type { Highs } from "highs";
import type { Column } from "./column.ts";
import { Diver } from "./dive.ts";
import type { LoopResult } from "./loop.ts";
import { Master } from "./master.ts";
import { Incumbent, type PlanProblem, type Use } from "./plan.ts";
import type { Strategy } from "./strategy.ts";

export interface IntegerOptions<C> {
  /** For the pricing rounds of a dive. */
  strategy: Strategy;
  /** For improving on the first dive, by more dives and the MIP. */
  mipSeconds: number;
  /** A plan to beat. */
  start?: Use<C>[] | null;
  /** The work is planned to fit this, but no single solve is interrupted. */
  timeLimitMs?: number;
  /** Hears of each better plan. */
  onPlan?: (uses: Use<C>[]) => void;
}

const MAX_DIVES = 30;
/** The share of `mipSeconds` after which no further dive goes on. */
const DIVING_SHARE = 0.6;

/** The best plan found, or null. `root` need not be optimal. */
export async function solveInteger<C extends Column>(
  highs: Highs,
  problem: PlanProblem<C>,
  root: LoopResult<C>,
  { strategy, mipSeconds, start, timeLimitMs = Infinity, onPlan }: IntegerOptions<C>,
): Promise<Use<C>[] | null> {
  const deadline = performance.now() + timeLimitMs;
  const best = new Incumbent(problem, root, onPlan);
  best.offer(start);
  if (best.isOptimal) return best.uses;

  const diver = new Diver(highs, problem, root, strategy, best);
  let end: number;
  try {
    await diver.dive(deadline);
    const now = performance.now();
    end = Math.min(deadline, now + 1000 * mipSeconds);
    const divesEnd = now + DIVING_SHARE * (end - now);
    for (let dives = 1; dives < MAX_DIVES && !best.isOptimal && performance.now() < divesEnd; dives++) {
      await diver.dive(divesEnd);
    }
  } finally {
    diver.dispose();
  }

  const seconds = (end - performance.now()) / 1000;
  if (!best.isOptimal && seconds > 0) best.offer(bestAmong(highs, problem, diver.seen, best.uses, seconds));
  return best.uses;
}

function bestAmong<C extends Column>(
  highs: Highs,
  problem: PlanProblem<C>,
  seen: Set<C>,
  start: Use<C>[] | null,
  seconds: number,
): Use<C>[] | undefined {
  const counts = new Map(start?.map(({ column, count }) => [column, count]));
  const columns = [...new Set([...seen, ...counts.keys()])].filter((column) => !column.artificial);
  const mip = new Master<C>(highs, problem);
  try {
    mip.add(columns);
    const first = start ? columns.map((column) => counts.get(column) ?? 0) : undefined;
    const values = mip.solveInteger(0, { time_limit: seconds }, first);
    if (!values) return undefined;
    return columns.flatMap((column, at) =>
      values[at] > 0.5 ? { column, count: Math.round(values[at]) } : [],
    );
  } finally {
    mip.dispose();
  }
}
