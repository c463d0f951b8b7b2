import type { EdgeList } from "../graph/edge-list.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";

const ROUNDING = 1e-10;

/** Half of the two cheapest edges at each node. `nearest` lists them node by node, cheapest first. */
export function degreeBound({ size }: SymmetricInstance, { count, ends, costs }: EdgeList): number {
  const degrees = new Int32Array(size);
  let bound = 0;
  for (let edge = 0; edge < count; edge++) {
    if (degrees[ends[2 * edge]]++ >= 2 || costs[edge] === FIXED) continue;
    bound += (costs[edge] - ROUNDING * Math.abs(costs[edge])) / 2;
  }
  return bound;
}
