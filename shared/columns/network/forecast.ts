/**
 * The method of multipliers (Hestenes, "Multiplier and Gradient Methods", 1969), with one sweep for each update.
 * The centre follows the duals, so they travel on toward the next master's true optimum. That tells which
 * candidates the master will use, but such duals swing too much to price at, so only the network sees them.
 */
import { Descent, type Trial } from "../stabilise/descent.ts";
import type { ProximalProblem } from "../stabilise/proximal-problem.ts";

/** The step, for each square root of the best reduced cost: it shrinks as a run converges. Models are trained with these two. */
const STEP = 0.5;
const SWEEPS = 7;

export function forecast(problem: ProximalProblem, { values, duals }: Trial): Trial {
  const step = STEP * Math.sqrt(-problem.scaled.reducedCosts[0]);
  const descent = new Descent(problem, { values, centre: duals, step }, 1);
  descent.sweep(true);
  for (let sweep = 1; sweep < SWEEPS; sweep++) {
    descent.response.recentre();
    descent.sweep(sweep % 2 === 0);
  }
  return descent.trial();
}
