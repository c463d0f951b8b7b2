import type { Work } from "../../../support/work.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";

/** A setting lies halfway between its two values at this size, with this much of the budget left. */
const HALFWAY = { nodes: 3000, ms: 300 };

/** A scarce budget goes to a few good tours, and an ample one to diversity. */
export interface Setting {
  scarce: number;
  ample: number;
}

/** What counts as ample grows faster than the graph, since a larger one needs more generations too. */
export function settingFor({ scarce, ample }: Setting, { size }: SymmetricInstance, work: Work): number {
  const scale = size / HALFWAY.nodes;
  return ample + (scarce - ample) / (1 + work.remainingMs / (HALFWAY.ms * scale * Math.sqrt(scale)));
}
