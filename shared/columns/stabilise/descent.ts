/**
 * Coordinate descent on the augmented Lagrangian of the master, which is the dual of a proximal bundle method's
 * quadratic subproblem. Unlike a QP solver it stops early: a rough solution is enough to price at.
 */
import { DEFAULTS, type Settings } from "../parameters.ts";
import { moved } from "../vectors.ts";
import { DualResponse } from "./dual-response.ts";
import { Exchange } from "./exchange.ts";
import type { ProximalProblem } from "./proximal-problem.ts";
import { priceOf } from "./scaled-master.ts";

const PRICE_OUT_PASSES = 20;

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

/** A fixed number of sweeps, for a master without convexity rows. */
export function lookAhead(problem: ProximalProblem, start: Start, sweeps: number): Trial {
  const descent = new Descent(problem, start, DEFAULTS.overRelaxation);
  for (let sweep = 0; sweep < sweeps; sweep++) descent.sweep(sweep % 2 === 0);
  return descent.trial();
}

/** Sweeps until the subproblems' duality gap is small beside the rise that the step predicts. */
export function descend(problem: ProximalProblem, start: Start, settings: Settings): Trial {
  const descent = new Descent(problem, start, settings.pairRelaxation);
  for (let sweep = 0; sweep < settings.sweeps; sweep++) {
    const full = sweep % 4 === 0;
    const gap = descent.sweep(full);
    // The gap says nothing of the columns that move alone.
    if (full && problem.singles.length === 0 && gap <= settings.accuracy * descent.response.proximalTerm())
      break;
  }
  descent.priceOut();
  return descent.trial();
}

export class Descent {
  readonly response: DualResponse;
  private readonly problem: ProximalProblem;
  private readonly start: Start;
  private readonly values: Float64Array;
  private readonly exchange: Exchange;
  private readonly pace: number;
  /** The mean share of a subproblem in the duality gap, at the last full sweep. */
  private meanGap = 0;

  constructor(problem: ProximalProblem, start: Start, relaxation: number) {
    const { offsets, rows, coefs } = problem.scaled;
    this.problem = problem;
    this.start = start;
    this.values = start.values.slice();
    this.pace = relaxation / start.step;
    const shortfalls = problem.targets.slice();
    for (let column = 0; column < start.values.length; column++) {
      const value = start.values[column];
      if (value === 0) continue;
      for (let entry = offsets[column]; entry < offsets[column + 1]; entry++)
        shortfalls[rows[entry]] -= coefs[entry] * value;
    }
    this.response = new DualResponse(problem, start.centre, start.step, shortfalls);
    this.exchange = new Exchange(problem.scaled, this.values, this.response, relaxation);
  }

  /** Most columns stay at zero, so a sweep that is not `full` passes over those. Returns the subproblems' duality gap. */
  sweep(full: boolean): number {
    const { simplices } = this.problem;
    let gap = 0;
    for (const simplex of simplices)
      gap += this.exchange.balance(simplex, full, DEFAULTS.negligibleGap * this.meanGap);
    this.meanGap = gap / simplices.length;
    this.moveSingles(full, false);
    return gap;
  }

  /** Raises each unbounded column that still improves, since the Lagrangian has no bound at such duals. */
  priceOut(): void {
    for (let pass = 0; pass < PRICE_OUT_PASSES && this.moveSingles(true, true); pass++);
  }

  trial(): Trial {
    return {
      ...this.start,
      values: this.values,
      duals: moved(this.problem.scaled.duals, this.response.shifts),
    };
  }

  /** Moves each column in turn toward where it prices at zero, within its bounds. Says whether any moved. */
  private moveSingles(full: boolean, onlyRaises: boolean): boolean {
    const { values, response, pace } = this;
    const { scaled, singles, inverseCurvatures } = this.problem;
    const { offsets, rows, coefs, reducedCosts, lowers, uppers } = scaled;
    let anyMoved = false;
    for (let at = 0; at < singles.length; at++) {
      const column = singles[at];
      const before = values[column];
      if (before === 0 && !full) continue;
      let value =
        before +
        pace * inverseCurvatures[column] * (priceOf(scaled, column, response.shifts) - reducedCosts[column]);
      if (!(value > lowers[column])) value = lowers[column];
      else if (value > uppers[column]) value = uppers[column];
      if (value === before || (onlyRaises && (value < before || uppers[column] < Infinity))) continue;
      anyMoved = true;
      values[column] = value;
      const change = value - before;
      for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++)
        response.fill(rows[entry], coefs[entry] * change);
    }
    return anyMoved;
  }
}
