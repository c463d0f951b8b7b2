import type { SelectOptions } from "../request/schemas.ts";
import type { Trial } from "./descent.ts";
import { pinColumns, surplusColumns } from "./drop.ts";
import { nextState } from "./next-state.ts";
import type { ProximalStep } from "./proximal-step.ts";
import { reducedCostsAt } from "./scaled-master.ts";
import { encodeState } from "./state.ts";

/** For the minimisation, with positions from 0. */
export interface Advice {
  pricingDuals: Float64Array;
  blend: number;
  drop: number[];
  next: "solve" | "price";
  bound: number;
  state: string;
}

export function adviceFor(
  step: ProximalStep,
  finished: Trial,
  selected: number[],
  options: SelectOptions,
): Advice {
  const { iteration, history, settings, bundle } = step;
  const { scaled } = step.problem;
  const trial = withConvexityDuals(step, finished);
  const pricingDuals = new Float64Array(trial.duals.length);
  for (let row = 0; row < pricingDuals.length; row++) {
    const advised = trial.duals[row] * scaled.dualUnits[row];
    const price = Number.isFinite(advised) ? advised : iteration.duals[row];
    pricingDuals[row] = scaled.senses[row] * price < 0 ? 0 : price;
  }
  const { weights, ages } = history.columns;
  for (let column = scaled.candidateCount; column < trial.values.length; column++) {
    const origin = scaled.origins[column];
    weights[origin] = bundle ? trial.values[column] : 0;
    ages[origin] = trial.values[column] !== 0 ? 0 : Math.min(255, ages[origin] + 1);
  }
  pinColumns(step);
  const found =
    bundle && options.exactPricing && iteration.pricedAt
      ? bundle.lagrangianAt(iteration.pricedAt).bound()
      : -Infinity;
  const next = options.skipSolves && pricesAlone(step, pricingDuals) ? "price" : "solve";
  const advice = {
    pricingDuals,
    blend: bundle || step.blend >= settings.leastBlend ? Math.round(step.blend * 1e4) / 1e4 : 0,
    drop: surplusColumns(step, trial),
    next,
    bound: Math.max(history.bound, found),
  } as const;
  return { ...advice, state: encodeState(nextState(step, trial, selected, advice)) };
}

/** Gives each convexity row the dual at which its best known column prices at zero, so that the pricer returns only better ones. */
function withConvexityDuals({ problem: { scaled, simplices } }: ProximalStep, trial: Trial): Trial {
  if (simplices.length === 0) return trial;
  const reducedCosts = reducedCostsAt(scaled, trial.duals);
  const duals = trial.duals.slice();
  for (const { row, columns } of simplices) {
    let least = Infinity;
    for (const column of columns) {
      if (trial.values[column] < scaled.uppers[column] || trial.values[column] > scaled.lowers[column])
        least = Math.min(least, reducedCosts[column]);
    }
    if (least < Infinity) duals[row] += least;
    if (scaled.senses[row] < 0) duals[row] = Math.min(0, duals[row]);
  }
  return { ...trial, duals };
}

/** Whether the next round should go without a solve. */
function pricesAlone(
  { iteration, history, settings, bundle, problem }: ProximalStep,
  pricingDuals: Float64Array,
): boolean {
  if (!bundle || !iteration.sides || history.lost || history.unsolvedRounds >= settings.mostUnsolved)
    return false;
  if (history.solved ? problem.scaled.candidateCount === 0 : !history.centre) return false;
  if (bundle.centreValue === -Infinity) return true;
  const weights = history.columns.weights;
  const predicted = bundle.lagrangianAt(pricingDuals).estimate(weights, true) - bundle.centreValue;
  const gap =
    Math.min(history.leastObjective, history.solved ? history.objective : Infinity) - bundle.centreValue;
  const scale = Math.abs(bundle.centreValue);
  if (gap <= settings.solveBelow * scale) return false;
  // A step that is still growing predicts too little.
  if (bundle.stepChange > 1 || history.solves === 0) return true;
  return predicted > settings.solveBelow * scale;
}
