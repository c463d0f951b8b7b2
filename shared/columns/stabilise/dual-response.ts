import { moved } from "../vectors.ts";
import type { ProximalProblem } from "./proximal-problem.ts";

/** A row's numbers lie together, since every move reads most of them. */
const UNLIMITED = 0;
const STEP = 1;
const FLOOR = 2;
const CEILING = 3;
const LEVEL = 4;
const REST = 5;
const STRIDE = 6;

/**
 * The duals as a function of the columns' values: each stands off the stability centre by the step times its
 * row's shortfall, within the row's limits. All are shifts from the request's duals, where reduced costs are known.
 */
export class DualResponse {
  readonly shifts: Float64Array;
  private readonly centre: Float64Array;
  private readonly cells: Float64Array;

  constructor(problem: ProximalProblem, centre: Float64Array, step: number, shortfalls: Float64Array) {
    const { rowScales, floors, ceilings, levels, widths } = problem;
    this.centre = moved(centre, problem.scaled.duals, -1);
    this.shifts = new Float64Array(centre.length);
    this.cells = new Float64Array(STRIDE * centre.length);
    for (let row = 0, at = 0; row < centre.length; row++, at += STRIDE) {
      const rowStep = step * rowScales[row];
      this.cells[at + UNLIMITED] = this.centre[row];
      this.cells[at + STEP] = rowStep;
      this.cells[at + FLOOR] = floors[row];
      this.cells[at + CEILING] = ceilings[row];
      this.cells[at + LEVEL] = widths[row] > 0 ? levels[row] : Infinity;
      this.cells[at + REST] = widths[row] * rowStep;
      this.fill(row, -shortfalls[row]);
    }
  }

  /** Puts `amount` more in a row, and returns its new shift. */
  fill(row: number, amount: number): number {
    const { cells } = this;
    const at = STRIDE * row;
    let shift = cells[at + UNLIMITED] - cells[at + STEP] * amount;
    cells[at + UNLIMITED] = shift;
    if (shift > cells[at + LEVEL]) shift = Math.max(cells[at + LEVEL], shift - cells[at + REST]);
    if (shift < cells[at + FLOOR]) shift = cells[at + FLOOR];
    else if (shift > cells[at + CEILING]) shift = cells[at + CEILING];
    this.shifts[row] = shift;
    return shift;
  }

  /** How fast the dual falls as its row fills: its step, or 0 while it rests at a limit. */
  slope(row: number): number {
    const { cells } = this;
    const at = STRIDE * row;
    const shift = this.shifts[row];
    return shift === cells[at + FLOOR] || shift === cells[at + CEILING] || shift === cells[at + LEVEL]
      ? 0
      : cells[at + STEP];
  }

  /** The squared distance from the centre, over the step. An exact solution predicts a rise of at least this. */
  proximalTerm(): number {
    let sum = 0;
    for (let row = 0; row < this.shifts.length; row++) {
      const step = this.cells[STRIDE * row + STEP];
      if (step > 0) sum += (this.shifts[row] - this.centre[row]) ** 2 / step;
    }
    return sum;
  }

  /** Moves the centre to the duals, as the method of multipliers does. */
  recentre(): void {
    for (let row = 0; row < this.shifts.length; row++) {
      this.cells[STRIDE * row + UNLIMITED] += this.shifts[row] - this.centre[row];
      this.centre[row] = this.shifts[row];
      this.fill(row, 0);
    }
  }
}
