import type { SelectOptions } from "../request/schemas.ts";
import { subproblemsOf } from "./convexity.ts";
import type { Trial } from "./descent.ts";
import { pinColumns, surplusColumns } from "./drop.ts";
import { Lagrangian } from "./lagrangian.ts";
import { nextState } from "./next-state.ts";
import type { ProximalStep } from "./proximal-step.ts";
import { reducedCostsAt } from "./scaled-master.ts";
import { encodeState } from "./state.ts";
import { pricesAlone } from "./when-to-solve.ts";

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
  for (let column = scaled.candidateCount; column < scaled.origins.length; column++) {
    const origin = scaled.origins[column];
    weights[origin] = bundle ? trial.values[column] : 0;
    ages[origin] = trial.values[column] !== 0 ? 0 : Math.min(255, ages[origin] + 1);
  }
  pinColumns(step);
  const found = options.exactPricing ? boundAt(step) : -Infinity;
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

/** Makes each subproblem's best known column price at zero, so that the pricer returns only better ones. */
function withConvexityDuals({ problem: { scaled, simplices } }: ProximalStep, trial: Trial): Trial {
  if (simplices.length === 0) return trial;
  const reducedCosts = reducedCostsAt(scaled, trial.duals, scaled.costs.length);
  const duals = trial.duals.slice();
  for (const { row, columns } of simplices) {
    let least = Infinity;
    for (const column of columns) {
      if (trial.values[column] < scaled.uppers[column] || trial.values[column] > scaled.lowers[column])
        least = Math.min(least, reducedCosts[column]);
    }
    if (least < Infinity) duals[row] += least;
  }
  return { ...trial, duals };
}

/** The bound at the duals that were priced at, which holds whichever way the centre moves. */
function boundAt({ iteration, bundle }: ProximalStep): number {
  const { pricedAt, sides, convexity } = iteration;
  if (!pricedAt || !sides || !convexity) return -Infinity;
  return new Lagrangian(
    iteration,
    sides,
    bundle?.subproblems ?? subproblemsOf(iteration, convexity),
    pricedAt,
  ).bound();
}
