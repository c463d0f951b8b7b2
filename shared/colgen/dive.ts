/**
 * Diving for branch and price: Sadykov, Vanderbeck, Pessoa, Tahiri and Uchoa, "Primal Heuristics for Branch and
 * Price: The Assets of Diving Methods", 2019. Ours rounds several columns a step, and more as time runs out.
 * Its limited discrepancy search is at the root alone: each dive bars the first column of the earlier ones.
 */
import type { Highs } from "highs";
import type { Column } from "./column.ts";
import type { LoopResult } from "./loop.ts";
import type { Incumbent, PlanProblem, Use } from "./plan.ts";
import { type Floors, needsArtificial, ResidualMaster, WHOLE } from "./plan-residual.ts";
import type { Strategy } from "./strategy.ts";

/** Columns this close to the next whole value are all rounded up in one step. */
const NEARLY_WHOLE = 0.7;
const MAX_SETBACKS = 30;
/** A dive plans to use this share of the time that is left. */
const PACE = 0.6;
/** The share for the step before any rounding. */
const FIRST_STEP = 0.05;
/** When a step has no time for this many iterations, it rounds more columns instead. */
const LEAST_ITERATIONS = 3;

/** The root's columns alone seldom contain a good partition; those priced around each rounding do. */
export class Diver<C extends Column> {
  private readonly master: ResidualMaster<C>;
  private readonly problem: PlanProblem<C>;
  private readonly best: Incumbent<C>;
  /** Columns that are not rounded up. They go by their entries, since the pricer may offer one again. */
  private readonly tabu = new Set<string>();

  constructor(
    highs: Highs,
    problem: PlanProblem<C>,
    root: LoopResult<C>,
    strategy: Strategy,
    best: Incumbent<C>,
  ) {
    this.master = new ResidualMaster(highs, problem, root, strategy);
    this.problem = problem;
    this.best = best;
  }

  /** Every column met so far. */
  get seen(): Set<C> {
    return this.master.seen;
  }

  /** Rounds columns up and prices again until the master is whole, and offers what it finds to the incumbent. */
  async dive(deadline: number): Promise<void> {
    const { master, best, problem } = this;
    const deadEnds = new Set<string>();
    const isDead = (solution: LoopResult<C>): boolean =>
      needsArtificial(solution) || (solution.optimal && !best.canBeBeaten(master.leastCost(solution)));
    let floors: Floors<C> = new Map();
    let solution = await master.solve(floors, FIRST_STEP * (deadline - performance.now()));
    let stepMs = 0;
    // After a setback, columns are rounded one at a time, to find the one at fault.
    let cautious = false;

    while (deadEnds.size < MAX_SETBACKS && !isDead(solution) && performance.now() < deadline) {
      const { columns, values } = solution;
      const used = columns.flatMap((column, at) => (values[at] > WHOLE ? { column, count: values[at] } : []));
      const fractional = used.filter(({ count }) => Math.abs(count - Math.round(count)) > WHOLE);
      const whole = wholePart(used);
      if (fractional.length === 0) return best.offer(whole);
      if (problem.complete) best.offer([...whole, ...problem.complete(master.roomLeftBy(whole))]);
      const open = fractional
        .filter(({ column }) => !deadEnds.has(keyOf(column)) && !this.tabu.has(keyOf(column)))
        .sort((a, b) => (b.count % 1) - (a.count % 1));
      if (open.length === 0 || best.isOptimal) return;
      if (floors.size === 0) this.tabu.add(keyOf(open[0].column));

      const toRound = Math.max(
        1,
        fractional.reduce((sum, { count }) => sum + (count % 1), 0),
      );
      const msAColumn = (PACE * (deadline - performance.now())) / toRound;
      const hurried = Math.floor(stepMs / msAColumn);
      const tighter = new Map(floors);
      let rounded = 0;
      for (const { column, count } of open) {
        if (rounded > 0 && (cautious || (count % 1 <= NEARLY_WHOLE && rounded > hurried))) break;
        if (rounded > 0 && !master.fitsBeside(tighter, column)) continue;
        tighter.set(column, Math.ceil(count));
        rounded++;
      }

      solution = await master.solve(tighter, rounded * msAColumn);
      stepMs = (LEAST_ITERATIONS * solution.ms.total) / solution.iterations;
      cautious = isDead(solution);
      if (cautious) {
        if (rounded === 1) deadEnds.add(keyOf(open[0].column));
        solution = await master.solve(floors, msAColumn);
      } else floors = tighter;
    }
  }

  dispose(): void {
    this.master.dispose();
  }
}

function keyOf({ rows, coefs }: Column): string {
  return `${rows} ${coefs}`;
}

function wholePart<C>(uses: Use<C>[]): Use<C>[] {
  return uses.flatMap(({ column, count }) =>
    count > 1 - WHOLE ? { column, count: Math.floor(count + WHOLE) } : [],
  );
}
