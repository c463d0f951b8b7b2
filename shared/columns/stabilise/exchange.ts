/**
 * Moves weight between two columns of one subproblem at a time, so that its convexity row holds exactly. This is
 * the move of Platt, "Sequential Minimal Optimization" (1998); ours pairs each column in use with the best one.
 */
import type { DualResponse } from "./dual-response.ts";
import type { Simplex } from "./proximal-problem.ts";
import { priceOf, type ScaledMaster } from "./scaled-master.ts";

const MOST_CORRECTIONS = 3;
const MOST_READS = 8;

export class Exchange {
  private readonly scaled: ScaledMaster;
  private readonly values: Float64Array;
  private readonly response: DualResponse;
  private readonly relaxation: number;
  /** The difference of two columns: its rows, its coefficients, and a dense copy that is zero between moves. */
  private readonly rows: Int32Array;
  private readonly coefs: Float64Array;
  private readonly dense: Float64Array;
  private readonly costs: Float64Array;

  constructor(scaled: ScaledMaster, values: Float64Array, response: DualResponse, relaxation: number) {
    this.scaled = scaled;
    this.values = values;
    this.response = response;
    this.relaxation = relaxation;
    this.rows = new Int32Array(scaled.duals.length + 1);
    this.coefs = new Float64Array(scaled.duals.length + 1);
    this.dense = new Float64Array(scaled.duals.length);
    this.costs = new Float64Array(values.length);
  }

  /**
   * Without `full`, columns at zero are passed over. Returns the subproblem's share of the duality gap before the
   * moves. A column whose own share is below `negligible` stays as it is.
   */
  balance({ columns, total }: Simplex, full: boolean, negligible: number): number {
    const { values, costs, scaled } = this;
    const { offsets, lowers, uppers, reducedCosts } = scaled;
    const { shifts } = this.response;
    let best = -1;
    let least = Infinity;
    let entries = 0;
    for (let member = 0; member < columns.length; member++) {
      const column = columns[member];
      if (!full && values[column] === 0) continue;
      if (!full && values[column] === total) return 0;
      const cost = reducedCosts[column] - priceOf(scaled, column, shifts);
      costs[column] = cost;
      entries += offsets[column + 1] - offsets[column];
      if (cost < least && values[column] < uppers[column]) {
        least = cost;
        best = column;
      }
    }
    if (best < 0) return 0;
    let gap = 0;
    // Each move reads the best column, so a very long one would make a sweep quadratic.
    let moves = (MOST_READS * entries) / (offsets[best + 1] - offsets[best]);
    for (let member = 0; member < columns.length; member++) {
      const column = columns[member];
      const spare = values[column] - lowers[column];
      if (!(spare > 0 && costs[column] > least)) continue;
      const share = spare * (costs[column] - least);
      gap += share;
      if (share <= negligible || --moves < 0) continue;
      const amount = this.move(column, best, Math.min(spare, uppers[best] - values[best]));
      values[column] -= amount;
      values[best] += amount;
    }
    return gap;
  }

  /** Finds how much weight, up to `most`, makes two columns price alike, and moves the duals for it. */
  private move(from: number, to: number, most: number): number {
    const { rows, coefs, response, relaxation } = this;
    const { shifts } = response;
    const size = this.subtract(to, from);
    const saving = this.scaled.reducedCosts[from] - this.scaled.reducedCosts[to];
    let gain = saving;
    let curvature = 0;
    for (let at = 0; at < size; at++) {
      const coef = coefs[at];
      gain += coef * shifts[rows[at]];
      curvature += coef * coef * response.slope(rows[at]);
    }
    if (!(gain > 0)) return 0;
    let wanted = Math.min(most, (relaxation * gain) / curvature);
    let amount = 0;
    // Duals that rested may start to move on the way, so a move that overshoots is cut back by the secant rule.
    for (let tries = 0; tries <= MOST_CORRECTIONS; tries++) {
      const change = wanted - amount;
      let left = saving;
      for (let at = 0; at < size; at++) left += coefs[at] * response.fill(rows[at], coefs[at] * change);
      amount = wanted;
      if (gain - left <= 1.001 * relaxation * gain) break;
      wanted *= gain / (gain - left);
    }
    return amount;
  }

  /** Fills `rows` and `coefs` with one column less another, and returns how many entries that has. */
  private subtract(plus: number, minus: number): number {
    const { rows, coefs, dense } = this;
    const { offsets, rows: allRows, coefs: allCoefs } = this.scaled;
    const plusEnd = offsets[plus + 1];
    for (let entry = offsets[plus]; entry < plusEnd; entry++) dense[allRows[entry]] = allCoefs[entry];
    // A zero is written and then written over, since a branch here could not be predicted.
    let size = 0;
    for (let entry = offsets[minus], end = offsets[minus + 1]; entry < end; entry++) {
      const row = allRows[entry];
      const coef = dense[row] - allCoefs[entry];
      dense[row] = 0;
      rows[size] = row;
      coefs[size] = coef;
      size += +(coef !== 0);
    }
    for (let entry = offsets[plus]; entry < plusEnd; entry++) {
      const row = allRows[entry];
      const coef = dense[row];
      dense[row] = 0;
      rows[size] = row;
      coefs[size] = coef;
      size += +(coef !== 0);
    }
    return size;
  }
}
