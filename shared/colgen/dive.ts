import type { Highs } from "highs";
import { type Column, type ColumnProblem, reducedCost } from "./column.ts";
import { continueGeneration, type LoopResult } from "./loop.ts";
import { Master } from "./master.ts";
import type { Strategy } from "./strategy.ts";

/** How many of each column. */
export type Counts<C> = Map<C, number>;

export interface Dive<C> {
  /** Every column met on the way down. */
  seen: Set<C>;
  /** Null at a dead end. */
  counts: Counts<C> | null;
}

const WHOLE = 1e-6;
/** Columns this close to the next whole value are all rounded up in one step. */
const NEARLY_WHOLE = 0.7;
/** Gains below this share of a column's cost are not worth the long tail of pricing them at each step. */
const SLIGHT = 1e-4;
const MAX_SETBACKS = 30;

/**
 * Rounds columns up and prices again until the master is whole. The root's columns alone seldom
 * contain a good partition; those priced around each rounding do.
 */
export async function dive<C extends Column>(
  highs: Highs,
  problem: ColumnProblem<C>,
  root: LoopResult<C>,
  strategy: Strategy,
): Promise<Dive<C>> {
  const master = new Master<C>(highs, problem);
  try {
    const floored = new FlooredMaster(master, problem, root, strategy);
    return { counts: await descend(floored), seen: floored.seen };
  } finally {
    master.dispose();
  }
}

async function descend<C extends Column>(master: FlooredMaster<C>): Promise<Counts<C> | null> {
  let floors: Counts<C> = new Map();
  let solution = await master.solve(floors);
  // By their rows, since the pricer may offer the same column again.
  const deadEnds = new Set<string>();
  // After a setback, columns are rounded one at a time, to find the one at fault.
  let cautious = false;
  while (deadEnds.size < MAX_SETBACKS && !needsArtificial(solution)) {
    const { columns, values } = solution;
    const used = columns.flatMap((column, at) => (values[at] > WHOLE ? { column, value: values[at] } : []));
    const fractional = used.filter(({ value }) => Math.abs(value - Math.round(value)) > WHOLE);
    if (fractional.length === 0) return new Map(used.map(({ column, value }) => [column, Math.round(value)]));
    const open = fractional
      .filter(({ column }) => !deadEnds.has(column.rows.join()))
      .sort((a, b) => (b.value % 1) - (a.value % 1));
    if (open.length === 0) break;
    const rounded = open.filter(({ value }, rank) => rank === 0 || (!cautious && value % 1 > NEARLY_WHOLE));
    const tighter = new Map(floors);
    for (const { column, value } of rounded) tighter.set(column, Math.ceil(value));

    solution = await master.solve(tighter);
    cautious = needsArtificial(solution);
    if (cautious) {
      if (rounded.length === 1) deadEnds.add(rounded[0].column.rows.join());
      solution = await master.solve(floors);
    } else floors = tighter;
  }
  return null;
}

function needsArtificial({ columns, values }: LoopResult): boolean {
  return columns.some((column, at) => column.artificial && values[at] > WHOLE);
}

/** Column generation with a least value for some columns. */
class FlooredMaster<C extends Column> {
  readonly seen: Set<C>;
  private readonly master: Master<C>;
  private readonly problem: ColumnProblem<C>;
  private readonly strategy: Strategy;
  /** More than any row is worth. */
  private readonly steep: number;
  private last: LoopResult<C> | undefined;

  constructor(master: Master<C>, problem: ColumnProblem<C>, root: LoopResult<C>, strategy: Strategy) {
    const used = root.values.reduce((sum, value) => sum + value, 0);
    this.master = master;
    this.problem = { ...problem, tolerance: Math.max(problem.tolerance, (SLIGHT * root.objective) / used) };
    this.strategy = strategy;
    this.steep = 100 * root.columns.reduce((most, column) => Math.max(most, column.cost), 1);
    this.seen = new Set([...root.columns, ...problem.initialColumns]);
    master.add([...this.seen]);
    // These keep the master feasible whatever is rounded up.
    const standIn = (row: number) => ({ cost: this.steep, rows: [row], artificial: true }) as C;
    master.add(problem.senses.flatMap((sense, row) => (sense === "=" ? standIn(row) : [])));
  }

  async solve(floors: Counts<C>): Promise<LoopResult<C>> {
    const { master, problem, last, steep } = this;
    // What each equality row can still take. The other rows rule no column out.
    const room = problem.rhs.map((wanted, row) => (problem.senses[row] === "=" ? wanted : Infinity));
    for (const [column, floor] of floors) take(room, column, floor);
    const fits = (column: C): boolean => {
      take(room, column, 1);
      const overfills = column.rows.some((row) => room[row] < -WHOLE);
      take(room, column, -1);
      return !overfills;
    };
    // Ruled-out columns would slow every pivot. Those with no reduced cost may be in the basis, and stay.
    const isIdle = (column: C, at: number): boolean =>
      last?.values[at] === 0 && Math.abs(reducedCost(column, last.duals)) > problem.tolerance;
    master.remove(
      master.columns.flatMap((column, at) =>
        !column.artificial && isIdle(column, at) && !fits(column) ? at : [],
      ),
    );
    master.setBounds(
      Float64Array.from(master.columns, (column) => floors.get(column) ?? 0),
      Float64Array.from(master.columns, (column) => (fits(column) ? Infinity : (floors.get(column) ?? 0))),
    );
    // A steep charge on the rows that are already met keeps the pricer away from them.
    const price = (duals: ArrayLike<number>): C[] =>
      problem.price(Array.from(duals, (dual, row) => (room[row] < WHOLE ? -steep : dual))).filter(fits);
    this.last = await continueGeneration(master, { ...problem, price }, { strategy: this.strategy });
    for (const column of this.last.columns) this.seen.add(column);
    return this.last;
  }
}

function take(room: number[], { rows, coefs }: Column, count: number): void {
  for (let at = 0; at < rows.length; at++) room[rows[at]] -= count * (coefs?.[at] ?? 1);
}
