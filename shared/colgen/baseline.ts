import { inDisjointBlocks } from "./blocks.ts";
import { blendDuals, reducedCost } from "./column.ts";
import type { ColumnRequest, Strategy } from "./strategy.ts";

export interface BaselineSettings {
  /** Disjoint blocks to add. */
  blocks: number;
  /** Weight of the centre in the duals that are priced at; 0 for no smoothing. */
  smoothing: number;
  /** The duals last priced at (Neame's rule), or those of the best Lagrangian bound (Wentges's). */
  centre: "last" | "best";
}

interface Centre {
  duals: number[];
  bound: number;
}

/** The strongest hand-written rule: disjoint blocks and dual smoothing. */
export function baselineSelection({ blocks, smoothing, centre }: BaselineSettings): Strategy {
  return async (request) => {
    const selected = inDisjointBlocks(request, blocks);
    if (smoothing === 0) return { selected };
    const previous = request.state as Centre | undefined;
    const duals = previous ? blendDuals(previous.duals, request.duals, smoothing) : request.duals;
    const bound = centre === "best" ? estimateBound(request, duals) : 0;
    const state = previous && previous.bound > bound ? previous : { duals, bound };
    return { selected, pricingDuals: state.duals, blend: smoothing, state };
  };
}

/** The Lagrangian bound, if the pool holds the best column and the optimum uses as many as the master. */
function estimateBound({ candidates, master, rhs }: ColumnRequest, duals: number[]): number {
  const best = candidates.reduce((least, column) => Math.min(least, reducedCost(column, duals)), 0);
  const used = master.reduce((sum, column) => sum + column.value, 0);
  return duals.reduce((sum, dual, row) => sum + dual * rhs[row], used * best);
}
