import { risesAfter } from "./next-state.ts";
import type { ProximalStep } from "./proximal-step.ts";

/** Whether the next round should go without a solve: it does while the step predicts a rise worth having. */
export function pricesAlone(step: ProximalStep, pricingDuals: Float64Array): boolean {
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
