/** Whole solutions of a master, and the bounds that they are measured by. */
import type { Column, ColumnProblem } from "./column.ts";
import type { LoopResult } from "./loop.ts";

export interface Use<C> {
  column: C;
  count: number;
}

/** A problem whose columns are wanted in whole numbers. */
export interface PlanProblem<C extends Column = Column> extends ColumnProblem<C> {
  /** Every plan costs a whole number. */
  wholeCosts: boolean;
  /** No plan costs less than this, whatever the duals. At the optimal ones it is about the LP's value. */
  lowerBound(duals: ArrayLike<number>): number;
  /** As `price`, but no column puts more in a row than its `room`. With it, a dive never covers a row twice. */
  priceWithin?(duals: ArrayLike<number>, room: number[]): C[];
  /** A greedy way to meet what is left of each row. */
  complete?(room: number[]): Use<C>[];
  /** Whether a plan keeps a limit that the rows leave out. */
  allows?(uses: Use<C>[]): boolean;
}

/** The least cost that a lower bound allows. The margin is for the bound's own rounding error. */
export function roundBound(bound: number, wholeCosts: boolean): number {
  return wholeCosts ? Math.ceil(bound - 1e-7 - 1e-12 * Math.abs(bound)) : bound;
}

/** What a solved root LP proves. A whole bound allows for the pricer's tolerance, or it could be 1 too high. */
export function rootBound(problem: PlanProblem, { objective, duals }: LoopResult): number {
  return problem.wholeCosts ? roundBound(problem.lowerBound(duals), true) : objective;
}

/** The best plan so far. */
export class Incumbent<C extends Column> {
  uses: Use<C>[] | null = null;
  private cost = Infinity;
  private readonly bound: number;
  private readonly problem: PlanProblem<C>;
  private readonly onPlan?: (uses: Use<C>[]) => void;

  constructor(problem: PlanProblem<C>, root: LoopResult<C>, onPlan?: (uses: Use<C>[]) => void) {
    this.problem = problem;
    this.bound = root.optimal ? rootBound(problem, root) : -Infinity;
    this.onPlan = onPlan;
  }

  get isOptimal(): boolean {
    return !this.canBeBeaten(this.bound);
  }

  /** Whether a lower bound leaves room for a better plan. */
  canBeBeaten(bound: number): boolean {
    return roundBound(bound, this.problem.wholeCosts) < this.cost * (1 - 1e-13) - this.problem.tolerance;
  }

  offer(uses: Use<C>[] | null | undefined): void {
    if (!uses || this.problem.allows?.(uses) === false) return;
    const cost = uses.reduce((sum, { column, count }) => sum + count * column.cost, 0);
    if (cost >= this.cost) return;
    [this.uses, this.cost] = [uses, cost];
    this.onPlan?.(uses);
  }
}
