import { disjointBlocks } from "../blocks.ts";
import type { Iteration } from "../request/iteration.ts";
import { difference, moved, quotient, ranking, rootMeanSquare } from "../vectors.ts";
import { lookAhead, type Outlook } from "./look-ahead.ts";
import { knowsMaster, type Neighbourhood, neighbourhoodOf } from "./neighbourhood.ts";
import type { RunState } from "./state.ts";

export const BLOCKS = 16;
/** Rows with more than this load are resources that all columns share, not tasks to be kept disjoint. */
const TASK_LOAD = 2.5;
const SWEEPS = 8;
/** The look-ahead's step shrinks with the distance from the centre to the master's duals, within these bounds. */
const STEP = { least: 0.05, most: 0.25, byDistance: 0.4 };
/** How far the centre moves toward the master's duals in an iteration. */
const PULL = 0.09;
/** The weight of the advised duals in pricing, while the pool is full and the master's duals are near. */
const BLEND = 0.87;
/** A pool counts as drying up below this share of the run's largest. */
const DRY_POOL = 0.25;
/** How much of the centre's weight an empty pool gives to the master's duals. */
const MOST_YIELD = 0.78;
/** The master's duals count in full up to this far from the centre. */
const HEEDED_DISTANCE = 0.45;
/** At this best reduced cost, the master's duals and an even split count alike. */
const DOUBTFUL_COST = 2;

/** All that is worked out by hand about an iteration. */
export interface Survey {
  near: Neighbourhood;
  /** Null on a run's first request, and when the caller keeps no state. */
  state: RunState | null;
  /** Where the look-ahead started. */
  centre: Float64Array;
  outlook: Outlook;
  /** The weight that the outlook's duals deserve against the master's. */
  blend: number;
}

/** Without `looksAhead`, the outlook is the master as it stands. */
export function surveyOf(
  iteration: Iteration,
  eligible: Int32Array,
  state: RunState | null,
  looksAhead = true,
): Survey {
  const near = neighbourhoodOf(iteration, eligible);
  const last = state ? quotient(state.centre, near.dualUnits) : firstCentre(near);
  const toMaster = difference(near.duals, last);
  const distance = rootMeanSquare(toMaster);
  // A pool that dries up means the run is near its end, where the master's own duals may know best.
  const dryness = Math.max(0, 1 - eligible.length / (DRY_POOL * (state?.largestPool ?? 0)) || 0);
  const yielding = MOST_YIELD * dryness * soundness(near, distance);
  // A degenerate master's duals can be off by orders of magnitude; the further off, the less they count.
  const heed = Math.min(1, HEEDED_DISTANCE / distance);
  const pull = heed * (PULL + (1 - PULL) * yielding);
  const centre = moved(last, toMaster, pull);
  const step = state ? Math.max(STEP.least, Math.min(STEP.most, STEP.byDistance * distance)) : STEP.most;
  const outlook = lookAhead(near, { values: near.values, duals: centre, step }, looksAhead ? SWEEPS : 0);
  return { near, state, centre, outlook, blend: 1 - heed * (1 - BLEND * (1 - yielding)) };
}

/**
 * How far the master's duals can be trusted, from 0 to 1. A degenerate master, with few columns in use, leaves
 * them loose. They are still good if no column beats them by much, beside their distance from the centre.
 */
function soundness(near: Neighbourhood, distance: number): number {
  if (near.candidateCount === 0 || !knowsMaster(near)) return 1;
  const pinned = (near.activeCount - near.candidateCount) / near.duals.length;
  return Math.min(1, Math.max(pinned, distance / -near.reducedCosts[0] || 0));
}

/** The disjoint block of each candidate, filled in order of the given reduced costs. */
export function blocksBy(near: Neighbourhood, reducedCosts: Float64Array): Int32Array {
  const shared = new Uint8Array(near.loads.length);
  for (let row = 0; row < shared.length; row++) shared[row] = Number(near.loads[row] > TASK_LOAD);
  const order = ranking(reducedCosts.subarray(0, near.candidateCount));
  return disjointBlocks(near, order, shared.length, BLOCKS, shared);
}

/** The duals that the rows would get if each column in use split its cost evenly over its rows. */
export function fairShares(near: Neighbourhood, values: Float64Array): Float64Array {
  const { offsets, rows, coefs, costs, senses } = near;
  const shares = new Float64Array(senses.length);
  const weights = new Float64Array(senses.length);
  for (let column = 0; column < near.activeCount; column++) {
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

/**
 * With no history, the best reduced cost tells how far the master's duals can be trusted. While it is
 * large, an even split of the costs is nearer to where the run will end.
 */
function firstCentre(near: Neighbourhood): Float64Array {
  if (near.candidateCount === 0 || !knowsMaster(near)) return near.duals;
  const doubt = near.reducedCosts[0] / (near.reducedCosts[0] - DOUBTFUL_COST) || 0;
  return moved(near.duals, difference(fairShares(near, near.values), near.duals), doubt);
}
