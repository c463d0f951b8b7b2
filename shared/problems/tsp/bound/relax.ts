import { Work } from "../../../support/work.ts";
import { LongEdgeLinks } from "../graph/long-edges.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import { ascend, type Relaxation } from "./held-karp.ts";

/** With less than this left a node, the search gains more from the time than from penalties. */
const LEAST_NODE_MS = 0.006;
/** Shares of what is left. The ascent takes more than usual if that makes it worth having. */
export const USUAL_SHARE = 0.12;
const MOST_SHARE = 0.33;
/** What the steps of a useful ascent cost a node, and the least that makes a bound worth its pricing. */
const ASCENT_NODE_MS = { useful: 0.0025, least: 0.0015 };
/** A bound this far below the value reached over the list shows that the list lacked edges. */
const MISLED = 0.003;

interface AscentStart {
  /** The best so far. */
  cycle: Int32Array;
  /** What it should cost to price all edges once. */
  pricingMs: number;
  /** Whether the penalties are nearly right already. */
  warm: boolean;
}

/** Spends on the ascent what the budget can spare. Where pricing is too dear, the penalties still serve the search. */
export function relax(
  graph: SymmetricInstance,
  found: Relaxation,
  { cycle, pricingMs, warm }: AscentStart,
  work: Work,
): void {
  if (work.remainingMs < graph.size * LEAST_NODE_MS) return;
  found.edges.addAll(new LongEdgeLinks(graph).of(cycle, work));
  found.edges.dropRepeats(graph.size, work);
  // The dummy node's arrival node has free edges to all, and would be the hub of every tree.
  if (graph.doubled && graph.dummy >= 0) found.penalties[graph.size - 1] += 2 * graph.costs.largest;
  const mostMs = work.remainingMs * MOST_SHARE;
  const priced = pricingMs + graph.size * ASCENT_NODE_MS.least < mostMs;
  const usefulMs = graph.size * ASCENT_NODE_MS.useful + (priced ? pricingMs : 0);
  const shareMs = Math.max(work.remainingMs * USUAL_SHARE, Math.min(mostMs, usefulMs));
  const plan = { upper: graph.lengthOf(cycle), pricingMs: priced ? pricingMs : null, warm };
  const value = ascend(graph, found, plan, new Work(shareMs, work));
  if (priced && value - found.bound > MISLED * Math.abs(value) && 2 * shareMs < mostMs) {
    ascend(graph, found, { ...plan, warm: true }, new Work(shareMs, work));
  }
}
