/**
 * Where the stability centre goes when the Lagrangian function can judge it: Kiwiel, "Proximity Control in Bundle
 * Methods for Convex Nondifferentiable Minimization" (1990). The centre moves to the point just priced only if the
 * function rose by a share of what the known columns predicted. Ours scales the step by fixed factors.
 */
import type { Settings } from "../parameters.ts";
import type { Iteration } from "../request/iteration.ts";
import { difference, moved } from "../vectors.ts";
import type { History } from "./history.ts";
import type { Lagrangian } from "./lagrangian.ts";
import type { ScaledMaster } from "./scaled-master.ts";

export interface Verdict {
  /** In the request's units. */
  centre: Float64Array;
  centreValue: number;
  nullSteps: number;
  /** The rise as a share of the predicted one, or NaN if none was predicted. */
  ratio: number;
  /** What the step should be multiplied by. */
  stepChange: number;
}

/** A caller who does not say where it priced is taken to have followed the advice. */
export function pricingPoint(
  { pricedAt, duals }: Iteration,
  { solved, advised, blend }: History,
): Float64Array {
  return pricedAt ?? (solved && advised ? moved(duals, difference(advised, duals), blend) : duals);
}

export function descentTest(
  lagrangianAt: (point: Float64Array) => Lagrangian,
  point: Float64Array,
  weights: Float64Array,
  history: History,
  exact: boolean,
  settings: Settings,
): Verdict {
  const { centre, nullSteps } = history;
  const here = lagrangianAt(point);
  const value = here.estimate(weights, true);
  const unjudged = { nullSteps: 0, ratio: Number.NaN, stepChange: 1 };
  // The old centre is the best guess for a new node, but its value there is unknown.
  if (centre && history.otherNode) return { ...unjudged, centre, centreValue: -Infinity };
  if (!centre || history.centreValue === -Infinity) return { ...unjudged, centre: point, centreValue: value };
  // Inexact pricing overrates a point, which later columns show.
  const centreValue = exact
    ? history.centreValue
    : Math.min(history.centreValue, lagrangianAt(centre).estimate(weights, true));
  const predicted = here.estimate(weights, false) - centreValue;
  // A descent that was cut short may predict no rise at all. A shorter step is easier to solve for.
  if (!(predicted > 0))
    return { ...unjudged, centre, centreValue, stepChange: history.solved ? 1 : settings.shrinkage };
  const ratio = (value - centreValue) / predicted;
  if (ratio >= settings.seriousShare) {
    const stepChange = ratio >= settings.goodShare ? settings.growth : 1;
    return { centre: point, centreValue: value, nullSteps: 0, ratio, stepChange };
  }
  const shrinks = nullSteps + 1 >= settings.nullPatience;
  return {
    centre,
    centreValue,
    nullSteps: shrinks ? 0 : nullSteps + 1,
    ratio,
    stepChange: shrinks ? settings.shrinkage : 1,
  };
}

/** The step at which one subproblem's change of column moves its reduced cost by as much as the column costs. */
export function naturalStep(scaled: ScaledMaster, rowScales: Float64Array, centre: Float64Array): number {
  const { offsets, rows, coefs, costs } = scaled;
  let size = 0;
  let curvature = 0;
  for (let column = 0; column < (scaled.candidateCount || costs.length); column++) {
    size += Math.abs(costs[column]);
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      if (rowScales[rows[entry]] === 0) continue;
      size += Math.abs(coefs[entry] * centre[rows[entry]]);
      curvature += coefs[entry] ** 2 * rowScales[rows[entry]];
    }
  }
  // Columns that cost nothing and meet no dual are judged by their reduced costs.
  return (size || Math.abs(scaled.reducedCosts[0] ?? 0) || 1) / (curvature || 1);
}
