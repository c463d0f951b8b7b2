/**
 * Where the stability centre goes when no bound can judge it: part of the way toward the master's duals, as in
 * dual smoothing (Wentges, "Weighted Dantzig-Wolfe Decomposition for Linear Mixed-integer Programming", 1997).
 * Ours smooths the centre of a proximal step, and heeds the master less the more degenerate it is.
 */
import type { Settings } from "../parameters.ts";
import { difference, moved, quotient, rootMeanSquare } from "../vectors.ts";
import type { History } from "./history.ts";
import { knowsMaster, type ScaledMaster } from "./scaled-master.ts";

/** How the master's duals stand to the centre, in the units of the scaled master. */
export interface Drift {
  last: Float64Array;
  distance: number;
  /** 0 while the pool is full, and 1 when it is empty. */
  dryness: number;
  /** The share of the rows whose duals the columns in use pin down. */
  pinned: number;
}

export function driftOf(scaled: ScaledMaster, history: History, settings: Settings): Drift {
  const last = history.advised ? quotient(history.advised, scaled.dualUnits) : firstCentre(scaled, settings);
  return {
    last,
    distance: rootMeanSquare(difference(scaled.duals, last)),
    dryness: Math.max(0, 1 - scaled.candidateCount / (settings.dryPool * history.largestPool) || 0),
    pinned: (scaled.activeCount - scaled.candidateCount) / scaled.duals.length,
  };
}

export function smoothedCentre(scaled: ScaledMaster, history: History, drift: Drift, settings: Settings) {
  const { last, distance, dryness } = drift;
  const { leastStep, mostStep, masterShare } = settings;
  // A pool that dries up means the run is near its end, where the master's own duals may know best.
  const yielding = settings.mostYield * dryness * soundness(scaled, drift);
  // A degenerate master's duals can be off by orders of magnitude; the further off, the less they count.
  const heed = Math.min(1, settings.heededDistance / distance);
  const trust = 1 - stallOf(history, settings);
  const pull = 1 - trust * (1 - heed * (settings.pull + (1 - settings.pull) * yielding));
  const step = history.advised
    ? Math.max(leastStep, Math.min(mostStep, settings.stepByDistance * distance))
    : mostStep;
  const blend = 1 - heed * (1 - (1 - masterShare) * (1 - yielding));
  // Where the master goes unheeded and pricing finds little, the master stays as it was, and so does the advice.
  const dry = scaled.candidateCount < settings.stuckPool * history.largestPool;
  const falls = history.leastObjective - history.objective > settings.stuckFall * Math.abs(history.objective);
  const stuck = dry && !falls && heed < settings.stuckHeed;
  // Once the advice has begun to give way it goes on doing so, or the run would fall back into the stall.
  return {
    stalls: Math.max(0, history.stalls + (stuck ? 1 : trust < 1 ? 0.25 : -0.25)),
    centre: moved(last, difference(scaled.duals, last), pull),
    step: settings.stepFactor * step,
    blend: trust * blend,
  };
}

/** 0 for a run that is moving. It rises to 1 as the run stalls, and the advice gives way by as much. */
export function stallOf({ stalls }: History, { stallPatience }: Settings): number {
  return Math.max(0, Math.min(1, stalls / stallPatience - 1));
}

/**
 * How far the master's duals can be trusted, from 0 to 1. A degenerate master, with few columns in use, leaves
 * them loose. They are still good if no column beats them by much, beside their distance from the centre.
 */
function soundness(scaled: ScaledMaster, { distance, pinned }: Drift): number {
  if (scaled.candidateCount === 0 || !knowsMaster(scaled)) return 1;
  return Math.min(1, Math.max(pinned, distance / -scaled.reducedCosts[0] || 0));
}

/**
 * With no history, the best reduced cost tells how far the master's duals can be trusted. While it is
 * large, an even split of the costs is nearer to where the run will end.
 */
function firstCentre(scaled: ScaledMaster, { doubtfulCost }: Settings): Float64Array {
  if (scaled.candidateCount === 0 || !knowsMaster(scaled)) return scaled.duals;
  const doubt = scaled.reducedCosts[0] / (scaled.reducedCosts[0] - doubtfulCost) || 0;
  return moved(scaled.duals, difference(fairShares(scaled, scaled.values), scaled.duals), doubt);
}

/** The duals that the rows would get if each column in use split its cost evenly over its rows. */
export function fairShares(scaled: ScaledMaster, values: Float64Array): Float64Array {
  const { offsets, rows, coefs, costs, senses } = scaled;
  const shares = new Float64Array(senses.length);
  const weights = new Float64Array(senses.length);
  for (let column = 0; column < scaled.activeCount; column++) {
    const value = values[column];
    if (value === 0) continue;
    const end = offsets[column + 1];
    // A "<=" row is a limit and not a service, so it gets no share.
    let length = 0;
    for (let entry = offsets[column]; entry < end; entry++) {
      if (senses[rows[entry]] >= 0) length += Math.abs(coefs[entry]);
    }
    if (length === 0) continue;
    const share = (value * costs[column]) / length;
    for (let entry = offsets[column]; entry < end; entry++) {
      const row = rows[entry];
      if (senses[row] < 0) continue;
      shares[row] += coefs[entry] > 0 ? share : -share;
      weights[row] += value;
    }
  }
  return quotient(shares, weights);
}
