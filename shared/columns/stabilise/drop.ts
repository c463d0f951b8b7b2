import type { Trial } from "./descent.ts";
import type { ProximalStep } from "./proximal-step.ts";
import { basisSize } from "./prune.ts";
import { reducedCostsAt } from "./scaled-master.ts";
import { stallOf } from "./smoothing.ts";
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
  if (!history.centre) return [];
  const patience = 1 + stallOf(history, settings);
  // Until the second solve the centre moves fast, so old columns are seldom wanted again, and each lengthens every request.
  const share = history.solves > 1 ? 1 : settings.keptEarly;
  const kept = Math.ceil(
    bundle
      ? patience * share * settings.keptABasic * basisSize(step.problem, trial.duals)
      : settings.keptARow * scaled.duals.length + settings.keptBesides,
  );
  if (flags.length <= (bundle ? 1 : settings.crowded) * kept) return [];

  const prospects = reducedCostsAt(scaled, trial.duals).subarray(scaled.candidateCount);
  const origins = scaled.origins.subarray(scaled.candidateCount);
  // Variables that no pricer makes are no part of the bundle, so they take no place in it.
  const ranked = bundle
    ? prospects.filter((_, at) => bundle.subproblems.ofMaster[origins[at]] >= 0 || mayGo(origins[at]))
    : prospects.slice();
  const worstKept = ranked.sort()[kept - 1] ?? Infinity;
  const surplus: number[] = [];
  for (let at = 0; at < origins.length; at++) {
    const column = origins[at];
    if (prospects[at] > worstKept && mayGo(column) && (!bundle || ages[column] > settings.idleRounds))
      surplus.push(column);
  }
  return surplus.sort((a, b) => a - b);
}
