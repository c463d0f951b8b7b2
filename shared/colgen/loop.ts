import type { Highs } from "highs";
import { blendDuals, type Column, type ColumnProblem, reducedCost } from "./column.ts";
import { Master, type MasterSolution } from "./master.ts";
import type { ColumnRequest, Selection, Strategy } from "./strategy.ts";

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
  iterations: number;
  pivots: number;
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
  const counts = { iterations: 0, pivots: 0, pricingRounds: 0, columnsAdded: 0 };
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

  for (;;) {
    const solution = master.trySolve() ?? solveRestored(master, problem);
    const { objective, duals, values } = solution;
    counts.iterations++;
    counts.pivots += solution.pivots;
    charge("master");

    const priceAt = (prices: number[]): Priced<C>[] => {
      counts.pricingRounds++;
      return improving(problem.price(prices), duals, problem.tolerance);
    };
    const { pricingDuals, blend } = advice;
    let pool = pricingDuals && blend ? priceAt(blendDuals(pricingDuals, duals, blend)) : [];
    if (pool.length === 0) pool = priceAt(duals);
    charge("pricing");
    if (pool.length === 0 || ms.total > timeLimitMs) {
      const columns = [...master.columns];
      return { optimal: pool.length === 0, objective, duals, columns, values, ...counts, ms };
    }

    const request = buildRequest(problem, { columns: master.columns, duals, values }, pool, options.features);
    request.state = advice.state;
    advice = await strategy(request);
    if (advice.selected.length === 0) throw new Error("The strategy selected no improving column.");
    charge("selection");
    options.onIteration?.({ request, selection: advice, objective, elapsedMs: ms.total });
    mark = clock();

    const crowded = removal && master.columns.length > removal.above * duals.length;
    if (advice.drop) master.remove(advice.drop);
    // Removing columns at an unchanged objective can cycle for ever on a degenerate master.
    else if (crowded && objective < objectiveAtRemoval - problem.tolerance) {
      objectiveAtRemoval = objective;
      master.remove(worstColumns(solution, removal, problem.tolerance));
    }
    master.add(Array.from(advice.selected, (position) => pool[position].column));
    counts.columnsAdded += advice.selected.length;
  }
}

/** Removal can leave a master that is feasible only within rounding. The first columns give it room again. */
function solveRestored<C extends Column>(master: Master<C>, problem: ColumnProblem<C>): MasterSolution {
  const held = new Set(master.columns);
  master.add(problem.initialColumns.filter((column) => !held.has(column)));
  return master.solve();
}

interface Priced<C> {
  column: C;
  reducedCost: number;
}

function improving<C extends Column>(columns: C[], duals: number[], tolerance: number): Priced<C>[] {
  return columns
    .map((column) => ({ column, reducedCost: reducedCost(column, duals) }))
    .filter((priced) => priced.reducedCost < -tolerance)
    .sort((a, b) => a.reducedCost - b.reducedCost);
}

function worstColumns(solution: MasterSolution, removal: Removal, tolerance: number): number[] {
  const { reducedCosts, values, duals } = solution;
  return Array.from(reducedCosts.keys())
    .sort((a, b) => reducedCosts[a] - reducedCosts[b])
    .slice(Math.ceil(removal.downTo * duals.length))
    .filter((position) => reducedCosts[position] > tolerance && values[position] === 0);
}

export function buildRequest<C extends Column>(
  problem: ColumnProblem<C>,
  { columns, duals, values }: Pick<LoopResult<C>, "columns" | "duals" | "values">,
  pool: Priced<C>[],
  withFeatures = false,
): ColumnRequest {
  const { rhs, senses, tolerance } = problem;
  const describe = withFeatures ? problem.features : undefined;
  return {
    duals,
    candidates: pool.map(({ column, reducedCost }) => {
      const { cost, rows, coefs } = column;
      return { cost, rows, coefs, reducedCost, features: describe?.(column) };
    }),
    master: columns.map((column, position) => {
      const { cost, rows, coefs } = column;
      return { cost, rows, coefs, value: Math.max(0, values[position]), features: describe?.(column) };
    }),
    rhs,
    senses,
    tolerance,
  };
}
