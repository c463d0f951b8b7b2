import type { Highs } from "highs";
import { type Column, reducedCost } from "./column.ts";
import { continueGeneration, type LoopResult } from "./loop.ts";
import { Master } from "./master.ts";
import type { PlanProblem, Use } from "./plan.ts";
import type { Strategy } from "./strategy.ts";

/** The least value of each column that a dive has rounded up. */
export type Floors<C> = Map<C, number>;

export const WHOLE = 1e-6;
/** Gains below this share of a column's cost are not worth the long tail of pricing them at each step. */
const SLIGHT = 1e-4;

/** Column generation on the residual problem: what the rows still need, once some columns are rounded up. */
export class ResidualMaster<C extends Column> {
  readonly seen: Set<C>;
  private readonly master: Master<C>;
  private readonly problem: PlanProblem<C>;
  private readonly strategy: Strategy;
  /** More than any row is worth. */
  private readonly steep: number;
  /** What each row can take in all. A row that takes any amount rules no column out. */
  private readonly room: number[];
  private last: LoopResult<C> | undefined;

  constructor(highs: Highs, problem: PlanProblem<C>, root: LoopResult<C>, strategy: Strategy) {
    const used = root.values.reduce((sum, value) => sum + value, 0);
    this.master = new Master<C>(highs, problem);
    this.problem = { ...problem, tolerance: Math.max(problem.tolerance, (SLIGHT * root.objective) / used) };
    this.strategy = strategy;
    this.steep = 100 * root.columns.reduce((most, column) => Math.max(most, column.cost), 1);
    this.room = problem.senses.map((sense, row) =>
      sense === "=" || (sense === ">=" && problem.priceWithin) ? problem.rhs[row] : Infinity,
    );
    this.seen = new Set([...root.columns, ...problem.initialColumns]);
    this.master.add([...this.seen]);
    // These keep the master feasible whatever is rounded up.
    const artificial = (row: number) => ({ cost: this.steep, rows: [row], artificial: true }) as C;
    this.master.add(this.room.flatMap((room, row) => (room < Infinity ? artificial(row) : [])));
  }

  /** Stops pricing after `timeLimitMs`, unless the master still needs an artificial column. */
  async solve(floors: Floors<C>, timeLimitMs: number): Promise<LoopResult<C>> {
    const { master, problem, last, steep, strategy } = this;
    const room = this.roomLeftBy(usesOf(floors));
    // Ruled-out columns would slow every pivot. Those with no reduced cost may be in the basis, and stay.
    const isIdle = (column: C, at: number): boolean =>
      last?.values[at] === 0 && Math.abs(reducedCost(column, last.duals)) > problem.tolerance;
    master.remove(
      master.columns.flatMap((column, at) =>
        !column.artificial && isIdle(column, at) && !fits(column, room) ? at : [],
      ),
    );
    master.setBounds(
      Float64Array.from(master.columns, (column) => floors.get(column) ?? 0),
      Float64Array.from(master.columns, (column) =>
        fits(column, room) ? Infinity : (floors.get(column) ?? 0),
      ),
    );
    // A steep charge on the rows that are already met keeps the pricer away from them.
    const price = (duals: ArrayLike<number>): C[] =>
      problem.priceWithin?.(duals, room) ??
      problem
        .price(Array.from(duals, (dual, row) => (room[row] < WHOLE ? -steep : dual)))
        .filter((column) => fits(column, room));
    let solution = await continueGeneration(master, { ...problem, price }, { strategy, timeLimitMs });
    if (!solution.optimal && needsArtificial(solution))
      solution = await continueGeneration(master, { ...problem, price }, { strategy });
    for (const column of solution.columns) this.seen.add(column);
    this.last = solution;
    return solution;
  }

  /** Pricing stops within its tolerance, by which each column in use could still be too dear. */
  leastCost({ objective, values }: LoopResult<C>): number {
    return objective - this.problem.tolerance * values.reduce((sum, value) => sum + value, 0);
  }

  roomLeftBy(uses: Use<C>[]): number[] {
    const room = [...this.room];
    for (const { column, count } of uses) take(room, column, count);
    return room.map((left) => Math.max(0, left));
  }

  fitsBeside(floors: Floors<C>, column: C): boolean {
    return fits(column, this.roomLeftBy(usesOf(floors)));
  }

  dispose(): void {
    this.master.dispose();
  }
}

export function needsArtificial({ columns, values }: LoopResult): boolean {
  return columns.some((column, at) => column.artificial && values[at] > WHOLE);
}

function usesOf<C>(floors: Floors<C>): Use<C>[] {
  return Array.from(floors, ([column, count]) => ({ column, count }));
}

/** By taking it, since a route may list a row twice. */
function fits(column: Column, room: number[]): boolean {
  take(room, column, 1);
  const overfills = column.rows.some((row) => room[row] < -WHOLE);
  take(room, column, -1);
  return !overfills;
}

function take(room: number[], { rows, coefs }: Column, count: number): void {
  for (let at = 0; at < rows.length; at++) room[rows[at]] -= count * (coefs?.[at] ?? 1);
}
