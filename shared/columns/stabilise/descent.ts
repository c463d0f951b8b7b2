/**
 * Coordinate descent on the augmented Lagrangian of the master, which is the dual of a proximal bundle method's
 * quadratic subproblem. A row that the values overfill or leave short has its dual moved from the stability
 * centre in proportion. Within a subproblem, weight moves between two columns at a time, as in Platt,
 * "Sequential Minimal Optimization" (1998). Unlike a QP solver, it stops after a fixed number of sweeps.
 */
import { difference, moved, times } from "../vectors.ts";
import type { ProximalProblem, Simplex } from "./proximal-problem.ts";
import { priceOf } from "./scaled-master.ts";

/** Most columns stay at zero, so the sweeps in between pass over those. */
const FULL_SWEEP_EVERY = 2;
const PRICE_OUT_PASSES = 20;
/** Stands for a simplex's slack where a column is expected. */
const SLACK = -1;

/** Where a descent starts, in the units of the scaled master. */
export interface Start {
  values: Float64Array;
  centre: Float64Array;
  /** How far a row's dual moves for each unit that the row is overfilled. */
  step: number;
}

/** Where it ends: the duals price every known column out, and the columns with a value are good as a set. */
export interface Trial extends Start {
  duals: Float64Array;
}

export class Descent {
  private readonly problem: ProximalProblem;
  private readonly values: Float64Array;
  private readonly step: number;
  private readonly relaxation: number;
  private readonly rowSteps: Float64Array;
  /** These three are shifts from the request's duals, at which the reduced costs are known. */
  private centre: Float64Array;
  private readonly unlimited: Float64Array;
  private readonly shifts: Float64Array;
  /** The difference of two columns: its rows, its coefficients, and a dense copy that is zero between moves. */
  private readonly pairRows: Int32Array;
  private readonly pairCoefs: Float64Array;
  private readonly dense: Float64Array;
  private readonly slacks: Float64Array;
  private sweeps = 0;

  constructor(problem: ProximalProblem, start: Start, relaxation: number) {
    const { offsets, rows, coefs, duals } = problem.scaled;
    this.problem = problem;
    this.values = start.values.slice();
    this.step = start.step;
    this.relaxation = relaxation;
    this.rowSteps = times(problem.rowScales, start.step);
    this.centre = difference(start.centre, duals);
    this.pairRows = new Int32Array(duals.length);
    this.pairCoefs = new Float64Array(duals.length);
    this.dense = new Float64Array(duals.length);
    this.shifts = new Float64Array(duals.length);
    const shortfalls = problem.targets.slice();
    for (let column = 0; column < start.values.length; column++) {
      const value = start.values[column];
      if (value === 0) continue;
      for (let entry = offsets[column]; entry < offsets[column + 1]; entry++)
        shortfalls[rows[entry]] -= coefs[entry] * value;
    }
    this.slacks = Float64Array.from(problem.simplices, ({ row, slack }) =>
      Math.max(0, Math.min(slack, shortfalls[row])),
    );
    this.unlimited = shortfalls;
    for (let row = 0; row < duals.length; row++) {
      this.unlimited[row] = this.centre[row] + this.rowSteps[row] * shortfalls[row];
      this.shifts[row] = this.limited(row, this.unlimited[row]);
    }
  }

  sweep(): void {
    const full = this.sweeps++ % FULL_SWEEP_EVERY === 0;
    for (let at = 0; at < this.slacks.length; at++) this.balance(at, full);
    this.moveSingles(full);
  }

  /** Raises each unbounded column that still improves, since the Lagrangian has no bound at such duals. */
  priceOut(): void {
    for (let pass = 0; pass < PRICE_OUT_PASSES && this.moveSingles(true, true); pass++);
  }

  /** Moves the centre to the duals, as the method of multipliers does. */
  recentre(): void {
    for (let row = 0; row < this.shifts.length; row++) {
      this.unlimited[row] += this.shifts[row] - this.centre[row];
      this.centre[row] = this.shifts[row];
      this.shifts[row] = this.limited(row, this.unlimited[row]);
    }
  }

  trial(): Trial {
    const { duals } = this.problem.scaled;
    return {
      values: this.values,
      centre: moved(duals, this.centre),
      duals: moved(duals, this.shifts),
      step: this.step,
    };
  }

  private limited(row: number, unlimited: number): number {
    const { levels, widths, floors, ceilings } = this.problem;
    let shift = unlimited;
    if (widths[row] > 0 && shift > levels[row])
      shift = Math.max(levels[row], shift - widths[row] * this.rowSteps[row]);
    if (shift < floors[row]) return floors[row];
    if (shift > ceilings[row]) return ceilings[row];
    return shift;
  }

  /** Moves each column in turn toward where it prices at zero, within its bounds. Says whether any moved. */
  private moveSingles(full: boolean, onlyRaises = false): boolean {
    let anyMoved = false;
    const { values, shifts, unlimited, rowSteps } = this;
    const { scaled, singles, inverseCurvatures } = this.problem;
    const { offsets, rows, coefs, reducedCosts, lowers, uppers } = scaled;
    const pace = this.relaxation / this.step;
    for (let at = 0; at < singles.length; at++) {
      const column = singles[at];
      const before = values[column];
      if (before === 0 && !full) continue;
      let value =
        before + pace * inverseCurvatures[column] * (priceOf(scaled, column, shifts) - reducedCosts[column]);
      if (!(value > lowers[column])) value = lowers[column];
      else if (value > uppers[column]) value = uppers[column];
      if (value === before || (onlyRaises && (value < before || uppers[column] < Infinity))) continue;
      anyMoved = true;
      values[column] = value;
      const change = value - before;
      for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
        const row = rows[entry];
        unlimited[row] -= rowSteps[row] * coefs[entry] * change;
        shifts[row] = this.limited(row, unlimited[row]);
      }
    }
    return anyMoved;
  }

  /** Moves weight from each column of a simplex to its best. */
  private balance(at: number, full: boolean): void {
    const { values, slacks } = this;
    const { scaled, simplices } = this.problem;
    const { lowers, uppers } = scaled;
    const simplex = simplices[at];
    const { columns } = simplex;
    let best = SLACK;
    let least = slacks[at] < simplex.slack ? this.costOf(simplex, SLACK) : Infinity;
    for (let member = 0; member < columns.length; member++) {
      const column = columns[member];
      if (!full && values[column] === 0) continue;
      if (!full && values[column] === simplex.total) return;
      if (values[column] >= uppers[column]) continue;
      const cost = this.costOf(simplex, column);
      if (cost < least) {
        least = cost;
        best = column;
      }
    }
    if (least === Infinity) return;
    for (let member = -1; member < columns.length; member++) {
      const column = member < 0 ? SLACK : columns[member];
      const spare = column === SLACK ? slacks[at] : values[column] - lowers[column];
      if (column === best || spare <= 0) continue;
      const room = best === SLACK ? simplex.slack - slacks[at] : uppers[best] - values[best];
      const amount = this.exchange(simplex, column, best, Math.min(spare, room));
      if (column === SLACK) slacks[at] -= amount;
      else values[column] -= amount;
      if (best === SLACK) slacks[at] += amount;
      else values[best] += amount;
    }
  }

  private costOf({ row }: Simplex, column: number): number {
    const { scaled } = this.problem;
    if (column === SLACK) return -scaled.duals[row] - this.shifts[row];
    return scaled.reducedCosts[column] - priceOf(scaled, column, this.shifts);
  }

  /** Finds how much weight, up to `most`, makes two columns price alike, and moves the duals for it. */
  private exchange(simplex: Simplex, from: number, to: number, most: number): number {
    const { pairRows, pairCoefs, shifts, unlimited, rowSteps } = this;
    const gain = this.costOf(simplex, from) - this.costOf(simplex, to);
    if (!(gain > 0)) return 0;
    const size = this.subtract(to, from);
    const { floors, ceilings, levels } = this.problem;
    let curvature = 0;
    for (let at = 0; at < size; at++) {
      const row = pairRows[at];
      const shift = shifts[row];
      const rests =
        shift === floors[row] ||
        shift === ceilings[row] ||
        (shift === levels[row] && shift !== unlimited[row]);
      if (!rests) curvature += pairCoefs[at] * pairCoefs[at] * rowSteps[row];
    }
    let amount = Math.min(most, (this.relaxation * gain) / curvature);
    // Duals that rested may start to move on the way, so a move that overshoots is cut back by the secant rule.
    for (let tries = 0; tries < 3; tries++) {
      let loss = 0;
      for (let at = 0; at < size; at++) {
        const row = pairRows[at];
        loss +=
          pairCoefs[at] *
          (shifts[row] - this.limited(row, unlimited[row] - rowSteps[row] * pairCoefs[at] * amount));
      }
      if (loss <= 1.001 * this.relaxation * gain) break;
      amount *= gain / loss;
    }
    for (let at = 0; at < size; at++) {
      const row = pairRows[at];
      unlimited[row] -= rowSteps[row] * pairCoefs[at] * amount;
      shifts[row] = this.limited(row, unlimited[row]);
    }
    return amount;
  }

  /** Fills `pairRows` and `pairCoefs` with one column less another, and returns how many entries that has. */
  private subtract(plus: number, minus: number): number {
    const { pairRows, pairCoefs, dense } = this;
    const { offsets, rows, coefs } = this.problem.scaled;
    const [plusStart, plusEnd] = plus === SLACK ? [0, 0] : [offsets[plus], offsets[plus + 1]];
    const [minusStart, minusEnd] = minus === SLACK ? [0, 0] : [offsets[minus], offsets[minus + 1]];
    for (let entry = plusStart; entry < plusEnd; entry++) dense[rows[entry]] = coefs[entry];
    let size = 0;
    for (let entry = minusStart; entry < minusEnd; entry++) {
      const row = rows[entry];
      const coef = dense[row] - coefs[entry];
      dense[row] = 0;
      if (coef === 0) continue;
      pairRows[size] = row;
      pairCoefs[size++] = coef;
    }
    for (let entry = plusStart; entry < plusEnd; entry++) {
      const row = rows[entry];
      if (dense[row] === 0) continue;
      pairRows[size] = row;
      pairCoefs[size++] = dense[row];
      dense[row] = 0;
    }
    return size;
  }
}
