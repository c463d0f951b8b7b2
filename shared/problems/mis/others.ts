import { fromFlags, toFlags } from "../common/subsets.ts";
import type { Solution } from "../problem.ts";

/** The nodes outside a cover are an independent set, and the other way round. */
export function othersThan(nodes: Solution, size: number): Solution {
  return fromFlags(toFlags(nodes, size), 0);
}
