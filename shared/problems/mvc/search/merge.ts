/**
 * Optimized crossover: Aggarwal, Orlin and Tai, "Optimized Crossover for the Independent Set Problem", 1997.
 * Ours takes weights.
 */
import type { Work } from "../../../support/work.ts";
import { subgraph } from "../../common/parts.ts";
import { fromFlags, valuesAt } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import { nemhauserTrotter } from "../reduce/nemhauser-trotter.ts";

/**
 * Makes `best` the lightest cover that agrees with both covers wherever they agree. The nodes on which
 * they differ form a bipartite graph, so a flow finds it. Each region keeps the better of its two solutions.
 * If the work runs out first, `best` becomes the lighter of the two.
 */
export function mergeCovers(
  { graph, weights }: CoverGraph,
  best: Uint8Array,
  other: Uint8Array,
  work: Work,
): void {
  const disputed = fromFlags(best.map((flag, node) => flag ^ other[node]));
  const lead = disputed.reduce((sum, node) => sum + (best[node] ? weights[node] : -weights[node]), 0);
  if (lead > 0) best.set(other);
  const positions = new Int32Array(best.length).fill(-1);
  for (let at = 0; at < disputed.length; at++) positions[disputed[at]] = at;
  work.spend(1000 + 12 * best.length);
  const taken = nemhauserTrotter(
    subgraph(graph, disputed, positions, work),
    valuesAt(weights, disputed),
    work,
  );
  if (!taken) return;
  for (let at = 0; at < disputed.length; at++) best[disputed[at]] = 0;
  for (let at = 0; at < taken.length; at++) best[disputed[taken[at]]] = 1;
}
