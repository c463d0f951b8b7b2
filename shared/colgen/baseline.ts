/**
 * The strongest hand-written rule: disjoint blocks, as in Morabit, Desaulniers and Lodi (2021), with the dual
 * smoothing of Wentges, "Weighted Dantzig-Wolfe Decomposition for Linear Mixed-integer Programming" (1997).
 * Without convexity rows, the bound that picks the centre is an estimate.
 */
import { inDisjointBlocks } from "./blocks.ts";
import { blendDuals, reducedCost } from "./column.ts";
import type { ColumnRequest, Strategy } from "./strategy.ts";

export interface BaselineSettings {
  /** Disjoint blocks to add; Infinity for every improving column. */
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

export function baselineSelection({ blocks, smoothing, centre }: BaselineSettings): Strategy {
  return async (request) => {
    const { candidates, convexity, pricedAt, tolerance } = request;
    const pool = blocks === Infinity ? [...candidates.keys()] : inDisjointBlocks(request, blocks);
    const selected = pool.filter((position) => candidates[position].reducedCost < -tolerance);
    if (smoothing === 0) return { selected };
    const previous = request.state as Centre | undefined;
    const duals =
      pricedAt ?? (previous ? blendDuals(previous.duals, request.duals, smoothing) : request.duals);
    const bound = centre === "best" ? (convexity ? lagrangianBound : estimateBound)(request, duals) : 0;
    const state = previous && previous.bound > bound ? previous : { duals, bound };
    return { selected, pricingDuals: state.duals, blend: smoothing, state };
  };
}

function lagrangianBound(
  { candidates, master, rhs, convexity = [] }: ColumnRequest,
  duals: number[],
): number {
  const least = new Map(convexity.map((row) => [row, 0]));
  for (const column of candidates) {
    const row = column.rows.find((own) => least.has(own)) as number;
    least.set(row, Math.min(least.get(row) as number, reducedCost(column, duals)));
  }
  let bound = duals.reduce((sum, dual, row) => sum + (dual + (least.get(row) ?? 0)) * rhs[row], 0);
  for (const column of master)
    if (column.upper) bound += column.upper * Math.min(0, reducedCost(column, duals));
  return bound;
}

/** The Lagrangian bound, if the pool holds the best column and the optimum uses as many as the master. */
function estimateBound({ candidates, master, rhs }: ColumnRequest, duals: number[]): number {
  const best = candidates.reduce((least, column) => Math.min(least, reducedCost(column, duals)), 0);
  const used = master.reduce((sum, column) => sum + (column.value ?? 0), 0);
  return duals.reduce((sum, dual, row) => sum + dual * rhs[row], used * best);
}
