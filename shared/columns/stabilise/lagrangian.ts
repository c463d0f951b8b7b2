/**
 * The Lagrangian bound of a Dantzig-Wolfe master; see Lübbecke and Desrosiers, "Selected Topics in Column
 * Generation" (2005). Each convexity row's dual moves until its subproblem's best column prices at zero. That
 * makes the duals feasible for every column, and their objective is the bound. In this form it also holds with
 * ranged rows, bounded columns, and variables that no pricer makes.
 */
import type { Columns, Iteration, Sides } from "../request/iteration.ts";
import { largestSize } from "../vectors.ts";
import { NO_SUBPROBLEM, type Subproblems } from "./convexity.ts";

/** A reduced cost or a dual this small, beside the terms that make it up, is rounding and counts as zero. */
const ROUNDING = 1e-11;

/** The Lagrangian function at one point. */
export class Lagrangian {
  private readonly iteration: Iteration;
  private readonly sides: Sides;
  private readonly subproblems: Subproblems;
  private readonly point: Float64Array;
  private readonly candidateCosts: Float64Array;
  private readonly masterCosts: Float64Array;

  constructor(iteration: Iteration, sides: Sides, subproblems: Subproblems, point: Float64Array) {
    this.iteration = iteration;
    this.sides = sides;
    this.subproblems = subproblems;
    this.point = point;
    this.candidateCosts = reducedCostsOf(iteration.candidates, point);
    this.masterCosts = reducedCostsOf(iteration.master, point);
  }

  /** A true bound if the candidates were priced exactly at the point, or else -Infinity. */
  bound(): number {
    const { ofCandidate, ofMaster, rows } = this.subproblems;
    // A candidate with no convexity row stands for an unknown number of others.
    if (ofCandidate.some((owner, column) => owner < 0 && this.candidateCosts[column] < 0)) return -Infinity;
    // Bounds on columns do not count here: a column at its bound may hide the next best from the pricer.
    const least = new Float64Array(rows.length).fill(-this.iteration.tolerance);
    lowerTo(least, ofCandidate, this.candidateCosts);
    lowerTo(least, ofMaster, this.masterCosts);
    return this.dualObjective(least, null);
  }

  /**
   * A finite value to steer by, from the master's columns alone (the cutting-plane model) or with the candidates.
   * Where the true value is infinite, a column counts with its weight.
   */
  estimate(weights: ArrayLike<number>, withCandidates: boolean): number {
    const { ofCandidate, ofMaster, rows } = this.subproblems;
    const { uppers } = this.iteration.master;
    const least = new Float64Array(rows.length).fill(Infinity);
    if (withCandidates) lowerTo(least, ofCandidate, this.candidateCosts);
    lowerTo(least, ofMaster, this.masterCosts, (column) => weights[column] < uppers[column]);
    for (let at = 0; at < least.length; at++) if (least[at] === Infinity) least[at] = 0;
    return this.dualObjective(least, weights);
  }

  private dualObjective(least: Float64Array, weights: ArrayLike<number> | null): number {
    const { lower, upper } = this.sides;
    const { rows: convexity, ofMaster } = this.subproblems;
    const { master } = this.iteration;
    const duals = this.point.slice();
    for (let at = 0; at < convexity.length; at++) {
      const row = convexity[at];
      duals[row] += least[at];
      if (lower[row] === -Infinity) duals[row] = Math.min(0, duals[row]);
    }
    const noise = ROUNDING * largestSize(duals);
    let value = 0;
    for (let row = 0; row < duals.length; row++) {
      const dual = duals[row];
      const side = dual > 0 ? lower[row] : upper[row];
      const other = dual > 0 ? upper[row] : lower[row];
      if (Number.isFinite(side)) value += dual * side;
      else if (!weights && Math.abs(dual) > noise) return -Infinity;
      else if (Number.isFinite(other)) value += dual * other;
    }
    for (let column = 0; column < ofMaster.length; column++) {
      const owner = ofMaster[column];
      let cost = this.masterCosts[column];
      if (owner >= 0) cost -= duals[convexity[owner]] - this.point[convexity[owner]];
      else if (owner !== NO_SUBPROBLEM) cost = reducedCostOf(master, column, duals);
      const best = cost > 0 ? master.lowers[column] : master.uppers[column];
      if (Number.isFinite(best)) value += cost * best;
      else if (weights) value += cost * weights[column];
      else if (owner < 0 && Math.abs(cost) > ROUNDING * termsOf(master, column, duals)) return -Infinity;
    }
    return Number.isFinite(value) ? value : -Infinity;
  }
}

function lowerTo(
  least: Float64Array,
  owners: Int32Array,
  costs: Float64Array,
  counts?: (column: number) => boolean,
): void {
  for (let column = 0; column < owners.length; column++) {
    const owner = owners[column];
    if (owner >= 0 && costs[column] < least[owner] && (counts?.(column) ?? true))
      least[owner] = costs[column];
  }
}

export function reducedCostsOf(columns: Columns, duals: Float64Array): Float64Array {
  const reducedCosts = new Float64Array(columns.costs.length);
  for (let column = 0; column < reducedCosts.length; column++)
    reducedCosts[column] = reducedCostOf(columns, column, duals);
  return reducedCosts;
}

function reducedCostOf(
  { offsets, rows, coefs, costs }: Columns,
  column: number,
  duals: Float64Array,
): number {
  let price = 0;
  for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++)
    price += coefs[entry] * duals[rows[entry]];
  return costs[column] - price;
}

function termsOf({ offsets, rows, coefs, costs }: Columns, column: number, duals: Float64Array): number {
  let size = Math.abs(costs[column]);
  for (let entry = offsets[column]; entry < offsets[column + 1]; entry++)
    size += Math.abs(coefs[entry] * duals[rows[entry]]);
  return size;
}
