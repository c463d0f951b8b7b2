import type { SelectOptions } from "../request/schemas.ts";
import { subproblemsOf } from "./convexity.ts";
import type { Trial } from "./descent.ts";
import { pinColumns, surplusColumns } from "./drop.ts";
import { Lagrangian } from "./lagrangian.ts";
import { nextState, risesAfter } from "./next-state.ts";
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

/** Gives each convexity row the dual at which its best known column prices at zero, so that the pricer returns only better ones. */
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

/** Whether the next round should go without a solve: it does while the step predicts a rise worth having. */
function pricesAlone(step: ProximalStep, pricingDuals: Float64Array): boolean {
  const { iteration, history, settings, bundle, problem } = step;
  if (!bundle || !iteration.sides || history.lost || history.owedSolves > 0) return false;
  if (history.unsolvedRounds >= settings.mostUnsolved) return false;
  if (history.solved ? problem.scaled.candidateCount === 0 : !history.centre) return false;
  if (bundle.centreValue === -Infinity) return true;
  // A master that has stopped improving is likely optimal, and only further solves can prove it.
  if (history.solved && history.solves > 0 && !history.progressed) return false;
  const { totalRise, recentRise } = risesAfter(step);
  // Each solve that did not end the run shows that more precision is worth having.
  const scale =
    Math.min(totalRise || Infinity, Math.abs(bundle.centreValue)) /
    Math.max(1, history.solves + Number(history.solved));
  const slight = settings.solveBelow * scale;
  const objective = Math.min(history.leastObjective, history.solved ? history.objective : Infinity);
  if (objective - bundle.centreValue <= slight) return false;
  // A step that is new, or still growing, predicts too little.
  if (history.step === 0 || bundle.stepChange > 1) return true;
  if (totalRise > 0 && recentRise <= slight) return false;
  return (
    bundle.lagrangianAt(pricingDuals).estimate(history.columns.weights, true) - bundle.centreValue > slight
  );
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
