import { type Column, type ColumnProblem, type Rows, reducedCost } from "./column.ts";
import { continueGeneration, type LoopResult } from "./loop.ts";
import { loadHighs, Master } from "./master.ts";
import type { Strategy } from "./strategy.ts";

export interface Dive<C> {
  /** Every column seen on the way down. */
  columns: C[];
  /** Whole values for them; null if the dive met a dead end. */
  values: number[] | null;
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
  problem: ColumnProblem<C>,
  root: LoopResult<C>,
  strategy: Strategy,
): Promise<Dive<C>> {
  const { rhs, senses } = problem;
  const steep = 100 * root.columns.reduce((most, column) => Math.max(most, column.cost), 1);
  const used = root.values.reduce((sum, value) => sum + value, 0);
  const tolerance = Math.max(problem.tolerance, (SLIGHT * root.objective) / used);
  const seen = new Set([...root.columns, ...problem.initialColumns]);
  const master = new Master<C>(await loadHighs(), problem);
  try {
    master.add([...seen]);
    master.add(
      senses.flatMap((sense, row) =>
        sense === "=" ? ({ cost: steep, rows: [row], artificial: true } as C) : [],
      ),
    );

    let last: LoopResult<C> | undefined;
    const solveWith = async (floors: Map<C, number>): Promise<Float64Array> => {
      const left = [...rhs];
      for (const [{ rows, coefs }, floor] of floors) {
        for (const [at, row] of rows.entries()) left[row] -= floor * (coefs?.[at] ?? 1);
      }
      const fits = (column: C): boolean => fitsInto(column, left, problem);
      // Ruled-out columns would slow every pivot. Those with no reduced cost may be in the basis, and stay.
      const isIdle = (column: C, at: number): boolean =>
        last?.values[at] === 0 && Math.abs(reducedCost(column, last.duals)) > tolerance;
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
        problem
          .price(Array.from(duals, (dual, row) => (senses[row] === "=" && left[row] < WHOLE ? -steep : dual)))
          .filter(fits);
      last = await continueGeneration(master, { ...problem, price, tolerance }, { strategy });
      for (const column of last.columns) seen.add(column);
      return last.values;
    };

    let floors = new Map<C, number>();
    let values = await solveWith(floors);
    // By their rows, since the pricer may offer the same column again.
    const deadEnds = new Set<string>();
    let cautious = false;
    while (deadEnds.size < MAX_SETBACKS) {
      const fractional = master.columns
        .map((column, at) => ({ column, value: values[at], part: values[at] % 1 }))
        .filter(({ part }) => part > WHOLE && part < 1 - WHOLE)
        .sort((a, b) => b.part - a.part);
      if (fractional.length === 0) {
        const counts = new Map(master.columns.map((column, at) => [column, Math.round(values[at])]));
        return { columns: [...seen], values: Array.from(seen, (column) => counts.get(column) ?? 0) };
      }
      const open = fractional.filter(({ column }) => !column.artificial && !deadEnds.has(column.rows.join()));
      if (open.length === 0) break;
      const rounded = open.filter(({ part }, rank) => rank === 0 || (!cautious && part > NEARLY_WHOLE));
      const tighter = new Map(floors);
      for (const { column, value } of rounded) tighter.set(column, Math.ceil(value));

      values = await solveWith(tighter);
      cautious = master.columns.some((column, at) => column.artificial && values[at] > WHOLE);
      if (cautious) {
        if (rounded.length === 1) deadEnds.add(rounded[0].column.rows.join());
        values = await solveWith(floors);
      } else floors = tighter;
    }
    return { columns: [...seen], values: null };
  } finally {
    master.dispose();
  }
}

/** Whether one more of the column overfills no equality row. */
function fitsInto({ rows, coefs }: Column, left: number[], { senses }: Rows): boolean {
  const used = new Map<number, number>();
  return rows.every((row, at) => {
    if (senses[row] !== "=") return true;
    const total = (used.get(row) ?? 0) + (coefs?.[at] ?? 1);
    used.set(row, total);
    return total <= left[row] + WHOLE;
  });
}
