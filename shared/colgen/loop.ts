import type { Highs } from "highs";
import { blendDuals, type Column, type ColumnProblem } from "./column.ts";
import { Master, type MasterSolution } from "./master.ts";
import { buildRequest, type Pool, poolOf } from "./request.ts";
import type { ColumnRequest, Selection, Strategy } from "./strategy.ts";

export { buildRequest };

/** Once the master has more than `above` columns a row, the worst go until it has `downTo` a row. */
export interface Removal {
  above: number;
  downTo: number;
}

export interface LoopOptions {
  strategy: Strategy;
  /** Applies unless the strategy says what to drop. */
  removal?: Removal;
  /** Puts the family's own features on each column of a request. */
  features?: boolean;
  timeLimitMs?: number;
  /** Milliseconds; the wall clock by default. */
  clock?: () => number;
  /** Its time is not counted. The request is never changed afterwards, so it may be kept. */
  onIteration?: (iteration: Iteration) => void;
}

export interface Iteration {
  request: ColumnRequest;
  selection: Selection;
  /** Of the last solve. */
  objective: number;
  elapsedMs: number;
}

export interface LoopResult<C extends Column = Column> {
  /** False if the time limit ended the run: `objective` is then no bound. */
  optimal: boolean;
  objective: number;
  duals: number[];
  /** The last master, and the value of each of its columns. */
  columns: C[];
  values: Float64Array;
  /** The best Lagrangian bound that the strategy reported, or -Infinity. */
  bound: number;
  /** Solves of the master. */
  iterations: number;
  pivots: number;
  /** The master's non-zeros, summed over the pivots and over the requests. The time of each grows with them. */
  pivotEntries: number;
  requestEntries: number;
  requests: number;
  pricingRounds: number;
  columnsAdded: number;
  ms: { master: number; pricing: number; selection: number; total: number };
}

/** Solves the LP over all of the problem's columns. */
export async function generateColumns<C extends Column>(
  highs: Highs,
  problem: ColumnProblem<C>,
  options: LoopOptions,
): Promise<LoopResult<C>> {
  const master = new Master<C>(highs, problem);
  try {
    master.add(problem.initialColumns);
    return await continueGeneration(master, problem, options);
  } finally {
    master.dispose();
  }
}

export async function continueGeneration<C extends Column>(
  master: Master<C>,
  problem: ColumnProblem<C>,
  options: LoopOptions,
): Promise<LoopResult<C>> {
  const { strategy, removal, timeLimitMs = Infinity, clock = () => performance.now() } = options;
  const counts = {
    iterations: 0,
    pivots: 0,
    pivotEntries: 0,
    requestEntries: 0,
    requests: 0,
    pricingRounds: 0,
    columnsAdded: 0,
  };
  const ms = { master: 0, pricing: 0, selection: 0, total: 0 };
  let mark = clock();
  const charge = (part: "master" | "pricing" | "selection"): void => {
    const spent = clock() - mark;
    mark += spent;
    ms[part] += spent;
    ms.total += spent;
  };
  let advice: Selection = { selected: [] };
  let objectiveAtRemoval = Infinity;

  let bound = -Infinity;
  const priceAt = (point: number[], duals: number[]): Pool<C> => {
    counts.pricingRounds++;
    return poolOf(problem, point, duals);
  };
  const consult = async (request: ColumnRequest, objective: number): Promise<void> => {
    request.state = advice.state;
    advice = await strategy(request);
    bound = Math.max(bound, advice.bound ?? bound);
    counts.requests++;
    counts.requestEntries += entriesOf(request.master) + entriesOf(request.candidates);
    charge("selection");
    options.onIteration?.({ request, selection: advice, objective, elapsedMs: ms.total });
    mark = clock();
    if (advice.drop) master.remove(advice.drop);
  };
  const addSelected = ({ priced }: Pool<C>): void => {
    master.add(Array.from(advice.selected, (position) => priced[position].column));
    counts.columnsAdded += advice.selected.length;
  };

  for (;;) {
    const solution = master.trySolve() ?? solveRestored(master, problem);
    const { objective, duals, values } = solution;
    counts.iterations++;
    counts.pivots += solution.pivots;
    counts.pivotEntries += solution.pivots * entriesOf(master.columns);
    charge("master");

    const { pricingDuals, blend } = advice;
    let pool = pricingDuals && blend ? priceAt(blendDuals(pricingDuals, duals, blend), duals) : null;
    if (!pool?.improves) pool = priceAt(duals, duals);
    charge("pricing");
    if (!pool.improves || ms.total > timeLimitMs) {
      const columns = [...master.columns];
      return { optimal: !pool.improves, objective, bound, duals, columns, values, ...counts, ms };
    }

    await consult(
      buildRequest(
        problem,
        { columns: master.columns, duals, values, pricedAt: pool.pricedAt },
        pool.priced,
        options.features,
      ),
      objective,
    );
    if (advice.selected.length === 0) throw new Error("The strategy selected no improving column.");
    const crowded = removal && !advice.drop && master.columns.length > removal.above * duals.length;
    // Removing columns at an unchanged objective can cycle for ever on a degenerate master.
    if (crowded && objective < objectiveAtRemoval - problem.tolerance) {
      objectiveAtRemoval = objective;
      master.remove(worstColumns(solution, removal, problem.tolerance));
    }
    addSelected(pool);

    while (advice.next === "price" && advice.pricingDuals && ms.total <= timeLimitMs) {
      charge("master");
      const point = Array.from(advice.pricingDuals);
      pool = priceAt(point, point);
      charge("pricing");
      await consult(
        buildRequest(problem, { columns: master.columns, duals: point }, pool.priced, options.features),
        objective,
      );
      addSelected(pool);
    }
  }
}

function entriesOf(columns: Column[]): number {
  return columns.reduce((sum, { rows }) => sum + rows.length, 0);
}

/** Removal can leave a master that is feasible only within rounding. The first columns give it room again. */
function solveRestored<C extends Column>(master: Master<C>, problem: ColumnProblem<C>): MasterSolution {
  const held = new Set(master.columns);
  master.add(problem.initialColumns.filter((column) => !held.has(column)));
  return master.solve();
}

function worstColumns(solution: MasterSolution, removal: Removal, tolerance: number): number[] {
  const { reducedCosts, values, duals } = solution;
  return Array.from(reducedCosts.keys())
    .sort((a, b) => reducedCosts[a] - reducedCosts[b])
    .slice(Math.ceil(removal.downTo * duals.length))
    .filter((position) => reducedCosts[position] > tolerance && values[position] === 0);
}
