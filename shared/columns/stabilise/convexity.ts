import type { Columns, Iteration, Sides } from "../request/iteration.ts";
import { SELECTED } from "./state.ts";

/** A column that touches no convexity row. */
export const NO_SUBPROBLEM = -1;
/** A column that touches several, or one with a coefficient other than 1. */
const COUPLING = -2;

/** The convexity rows of a Dantzig-Wolfe master, one for each subproblem. */
export interface Subproblems {
  rows: Int32Array;
  /** For each row of the master, its subproblem or `NO_SUBPROBLEM`. */
  ofRow: Int32Array;
  /** For each column, its subproblem, or a negative number if it belongs to none. */
  ofCandidate: Int32Array;
  ofMaster: Int32Array;
}

export function subproblemsOf({ duals, candidates, master }: Iteration, rows: Int32Array): Subproblems {
  const ofRow = new Int32Array(duals.length).fill(NO_SUBPROBLEM);
  for (let subproblem = 0; subproblem < rows.length; subproblem++) ofRow[rows[subproblem]] = subproblem;
  return { rows, ofRow, ofCandidate: membership(candidates, ofRow), ofMaster: membership(master, ofRow) };
}

function membership({ offsets, rows, coefs, lowers }: Columns, ofRow: Int32Array): Int32Array {
  const owners = new Int32Array(lowers.length).fill(NO_SUBPROBLEM);
  for (let column = 0; column < owners.length; column++) {
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const subproblem = ofRow[rows[entry]];
      if (subproblem < 0) continue;
      const plain = owners[column] === NO_SUBPROBLEM && coefs[entry] === 1 && lowers[column] >= 0;
      owners[column] = plain ? subproblem : COUPLING;
    }
  }
  return owners;
}

/**
 * Finds convexity rows for a caller who names none: rows of ones, of which every priced column has exactly
 * one. Modellers put them together, first or last, so a greedy pass from each end finds them. A wrong guess
 * costs only speed, since no bound is reported from it. Null unless there are several.
 */
export function findConvexity(iteration: Iteration, sides: Sides, flags: Uint8Array): Int32Array | null {
  const { candidates, master } = iteration;
  const rowCount = iteration.duals.length;
  const suits = new Uint8Array(rowCount);
  for (let row = 0; row < rowCount; row++) suits[row] = Number(totalOf(sides, row) > 0);
  for (const { rows, coefs } of [candidates, master]) {
    for (let entry = 0; entry < rows.length; entry++) if (coefs[entry] !== 1) suits[rows[entry]] = 0;
  }
  const priced: [Columns, (column: number) => boolean][] = [
    [candidates, () => true],
    [master, (column) => (flags[column] & SELECTED) > 0],
  ];
  for (const direction of [1, -1]) {
    // If the convexity rows come last, each priced column's last suitable row is its own, and likewise first.
    const chosen = new Uint8Array(rowCount);
    const holds = (test: (columns: Columns, column: number) => boolean) =>
      priced.every(([columns, counts]) => {
        for (let column = 0; column < columns.costs.length; column++) {
          if (counts(column) && !test(columns, column)) return false;
        }
        return true;
      });
    const choosesOne = ({ offsets, rows }: Columns, column: number): boolean => {
      let outermost = -1;
      for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
        const row = rows[entry];
        if (suits[row] && (outermost < 0 || direction * (row - outermost) > 0)) outermost = row;
      }
      if (outermost >= 0) chosen[outermost] = 1;
      return outermost >= 0;
    };
    const hasOne = ({ offsets, rows }: Columns, column: number): boolean => {
      let count = 0;
      for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) count += chosen[rows[entry]];
      return count === 1;
    };
    if (!holds(choosesOne)) return null;
    if (!holds(hasOne)) continue;
    const rows = Int32Array.from(chosen.keys()).filter((row) => chosen[row]);
    if (rows.length > 1) return rows;
  }
  return null;
}

/** Whether most linking rows are tasks, each to be done once. */
export function isPartitioning({ duals }: Iteration, sides: Sides, { rows, ofRow }: Subproblems): boolean {
  let tasks = 0;
  for (let row = 0; row < duals.length; row++)
    if (ofRow[row] < 0 && Math.abs(sides.lower[row] - 1) < 1e-6) tasks++;
  return 2 * tasks > duals.length - rows.length;
}

/** How much weight a subproblem's columns and its slack share. A ">=" row is taken to be met exactly. */
export function totalOf({ lower, upper }: Sides, row: number): number {
  return upper[row] < Infinity ? upper[row] : lower[row];
}
