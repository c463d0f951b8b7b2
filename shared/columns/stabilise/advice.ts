import type { Iteration } from "../request/iteration.ts";
import { absoluteDot, dot, ranking } from "../vectors.ts";
import { reducedCostsAt } from "./neighbourhood.ts";
import { encodeState } from "./state.ts";
import type { Survey } from "./survey.ts";

/** The least relative fall of the objective that is not the LP solver's noise. */
const PROGRESS = 1e-7;
/** A smaller master pivots faster, but needs more iterations to win back what it lost. */
const KEPT_A_ROW = 1.1;
const KEPT_BESIDES = 180;
/** A weaker blend steadies nothing, yet still thins the pool and risks a second pricing round. */
const LEAST_BLEND = 0.5;
/** Deleting costs the solver something, so it waits until the master is this much too large. */
const CROWDED = 1.1;

export interface Advice {
  pricingDuals: Float64Array;
  blend: number;
  drop: number[];
  state: string;
}

/** `duals` is the best guess at where the run will end, in the units of the neighbourhood. */
export function adviceFor(iteration: Iteration, survey: Survey, duals: Float64Array): Advice {
  const { near, state } = survey;
  const pricingDuals = new Float64Array(duals.length);
  for (let row = 0; row < duals.length; row++) {
    const advised = duals[row] * near.dualUnits[row];
    const price = Number.isFinite(advised) ? advised : iteration.duals[row];
    pricingDuals[row] = near.senses[row] * price < 0 ? 0 : price;
  }

  const { costs, values } = iteration.master;
  const objective = dot(costs, values);
  const noise = PROGRESS * absoluteDot(costs, values);
  // Columns go only at a new best objective. That can happen only so often, so no run cycles.
  const progressed = state !== null && objective < state.leastObjective - noise - iteration.tolerance;
  const next = {
    centre: pricingDuals,
    leastObjective: Math.min(objective, state?.leastObjective ?? objective),
    largestPool: Math.max(near.candidateCount, state?.largestPool ?? 0),
  };
  return {
    pricingDuals,
    blend: survey.blend >= LEAST_BLEND ? Math.round(survey.blend * 1e4) / 1e4 : 0,
    drop: progressed ? surplusColumns(iteration, survey, duals) : [],
    state: encodeState(next, iteration),
  };
}

/** The master's columns that price worst where the run is heading. */
function surplusColumns({ master, tolerance }: Iteration, { near }: Survey, duals: Float64Array): number[] {
  const kept = Math.ceil(KEPT_A_ROW * duals.length + KEPT_BESIDES);
  if (master.costs.length <= CROWDED * kept) return [];
  const prospects = reducedCostsAt(near, duals, near.columnCount).subarray(near.candidateCount);
  return Array.from(ranking(prospects).subarray(kept), (column) => near.origins[near.candidateCount + column])
    .filter((column) => master.values[column] === 0 && master.reducedCosts[column] > tolerance)
    .sort((a, b) => a - b);
}
