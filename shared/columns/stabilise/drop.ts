import { ranking } from "../vectors.ts";
import type { Trial } from "./descent.ts";
import type { ProximalStep } from "./proximal-step.ts";
import { reducedCostsAt } from "./scaled-master.ts";
import { PINNED, RESTRICTED, SELECTED } from "./state.ts";

/**
 * Marks the columns that must stay until the next solve. After a solve to a new best objective, those are the
 * ones that may be in the basis; after any other, all. So each solve has a better objective than the last or
 * more columns, and no run can cycle.
 */
export function pinColumns({ iteration: { master, tolerance }, history }: ProximalStep): void {
  if (!history.solved) return;
  const { flags } = history.columns;
  for (let column = 0; column < flags.length; column++) {
    const idle = history.progressed && master.values[column] === 0 && master.reducedCosts[column] > tolerance;
    flags[column] = idle ? flags[column] & ~PINNED : flags[column] | PINNED;
  }
}

/** The master's columns that may go, and price worst where the run is heading. */
export function surplusColumns(step: ProximalStep, trial: Trial): number[] {
  const { iteration, history, settings, bundle } = step;
  const { scaled } = step.problem;
  const { flags, ages } = history.columns;
  const { removables } = iteration.master;
  // A pricer cannot make again what it did not make, nor the bounds that branching put on a column.
  const mayGo = (column: number): boolean =>
    !(flags[column] & (PINNED | RESTRICTED)) &&
    (Number.isNaN(removables[column]) ? (flags[column] & SELECTED) > 0 : removables[column] === 1);
  let kept = settings.keptARow * scaled.duals.length + settings.keptBesides;
  if (bundle)
    kept = settings.keptAWeighted * trial.values.reduce((count, value) => count + Number(value !== 0), 0);
  else if (flags.length <= settings.crowded * Math.ceil(kept)) return [];
  if (!history.centre) return [];

  const prospects = reducedCostsAt(scaled, trial.duals).subarray(scaled.candidateCount);
  const origins = scaled.origins.subarray(scaled.candidateCount);
  if (bundle) {
    for (let at = 0; at < origins.length; at++)
      if (bundle.subproblems.ofMaster[origins[at]] < 0 && !mayGo(origins[at])) prospects[at] = 0;
  }
  const fixed = bundle
    ? bundle.subproblems.ofMaster.reduce(
        (count, owner, column) => count + Number(owner < 0 && !mayGo(column)),
        0,
      )
    : 0;
  const order = bundle
    ? Int32Array.from(prospects.keys()).sort((a, b) => prospects[a] - prospects[b])
    : ranking(prospects);
  return Array.from(order.subarray(Math.ceil(kept) + fixed), (at) => origins[at])
    .filter((column) => mayGo(column) && (!bundle || ages[column] > settings.idleRounds))
    .sort((a, b) => a - b);
}
