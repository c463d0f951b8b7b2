import { disjointBlocks } from "./blocks.ts";
import type { Iteration } from "./iteration.ts";
import { lookAhead, type Outlook } from "./look-ahead.ts";
import { knowsMaster, type Neighbourhood, neighbourhoodOf, reducedCostsAt } from "./neighbourhood.ts";
import type { RunState } from "./state.ts";

export const BLOCKS = 16;
/** Rows with more than this load are resources that all columns share, not tasks to be kept disjoint. */
const TASK_LOAD = 2.5;
const RANK_GRID = 2 ** 20;
const SWEEPS = 14;
/** How far the centre moves toward the master's duals in an iteration. */
const PULL = 0.09;
const BLEND = 0.87;
/** A pool counts as drying up below this share of the run's largest. */
const DRY_POOL = 0.25;
const MOST_YIELD = 0.78;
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
  const last = state?.centre.map((dual, row) => dual / near.dualUnits[row]) ?? firstCentre(near);
  // A pool that dries up means the run is near its end, where the master's own duals know best.
  const yielding =
    MOST_YIELD * Math.max(0, 1 - eligible.length / (DRY_POOL * (state?.largestPool ?? 0)) || 0);
  // A degenerate master's duals can be off by orders of magnitude; the further off, the less they count.
  const heed = Math.min(1, HEEDED_DISTANCE / rootMeanSquare(last.map((dual, row) => dual - near.duals[row])));
  const pull = heed * (PULL + (1 - PULL) * yielding);
  const centre = last.map((dual, row) => dual + pull * (near.duals[row] - dual));
  const outlook = lookAhead(near, { values: near.values, duals: centre }, looksAhead ? SWEEPS : 0);
  return { near, state, centre, outlook, blend: 1 - heed * (1 - BLEND * (1 - yielding)) };
}

export function rootMeanSquare(numbers: Float64Array): number {
  return Math.sqrt(numbers.reduce((sum, number) => sum + number * number, 0) / (numbers.length || 1));
}

/** Positions by rising value. Values that differ by rounding alone keep their order. */
export function ranking(values: Float64Array): Int32Array {
  const spread = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6);
  const keys = values.map((value, at) => {
    return (Math.round((value / spread + 1) * RANK_GRID) || 0) * values.length + at;
  });
  return new Int32Array(keys.sort().map((key) => key % values.length));
}

/** The disjoint block of each candidate, filled in order of reduced cost at `duals`. */
export function blocksAt(near: Neighbourhood, duals: Float64Array): Int32Array {
  const order = ranking(reducedCostsAt(near, duals, near.candidateCount));
  const shared = new Uint8Array(near.loads.map((load) => Number(load > TASK_LOAD)));
  return disjointBlocks(near, order, duals.length, BLOCKS, shared);
}

/** The duals that the rows would get if each column in use split its cost evenly over its rows. */
export function fairShares(near: Neighbourhood, values: Float64Array): Float64Array {
  const { offsets, rows, coefs, costs, loads } = near;
  const [shares, weights] = [0, 0].map(() => new Float64Array(loads.length));
  for (let column = 0; column < near.activeCount; column++) {
    if (values[column] === 0) continue;
    const end = offsets[column + 1];
    let length = 0;
    for (let entry = offsets[column]; entry < end; entry++) {
      if (near.senses[rows[entry]] >= 0) length += Math.abs(coefs[entry]);
    }
    for (let entry = offsets[column]; entry < end && length > 0; entry++) {
      if (near.senses[rows[entry]] < 0) continue;
      shares[rows[entry]] += (values[column] * costs[column] * Math.sign(coefs[entry])) / length;
      weights[rows[entry]] += values[column];
    }
  }
  return shares.map((share, row) => share / weights[row] || 0);
}

/**
 * With no history, the best reduced cost tells how far the master's duals can be trusted. While it is
 * large, an even split of the costs is nearer to where the run will end.
 */
function firstCentre(near: Neighbourhood): Float64Array {
  if (near.candidateCount === 0 || !knowsMaster(near)) return near.duals;
  const doubt = near.reducedCosts[0] / (near.reducedCosts[0] - DOUBTFUL_COST) || 0;
  return fairShares(near, near.values).map((share, row) => doubt * share + (1 - doubt) * near.duals[row]);
}
