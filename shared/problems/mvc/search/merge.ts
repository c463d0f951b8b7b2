/**
 * Optimized crossover: Aggarwal, Orlin and Tai, "Optimized Crossover for the Independent Set Problem", 1997.
 * Ours takes weights.
 */
import type { Work } from "../../../support/work.ts";
import { subgraph } from "../../common/parts.ts";
import type { CoverGraph } from "../instance.ts";
import { CUT_OFF, DoubleCoverFlow } from "../reduce/push-relabel.ts";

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
  const positions = new Int32Array(best.length);
  const list = new Int32Array(best.length);
  let count = 0;
  for (let node = 0; node < best.length; node++) {
    const differs = best[node] ^ other[node];
    positions[node] = differs * (count + 1) - 1;
    list[count] = node;
    count += differs;
  }
  const disputed = list.subarray(0, count);
  const supply = new Float64Array(count);
  const demand = new Float64Array(count);
  let lead = 0;
  for (let at = 0; at < count; at++) {
    (best[disputed[at]] ? supply : demand)[at] = weights[disputed[at]];
    lead += supply[at] - demand[at];
  }
  work.spend(3000 + 3 * best.length + 10 * count);
  const flow = new DoubleCoverFlow(subgraph(graph, disputed, positions, work), supply, demand);
  if (flow.maximise(work)) {
    // The minimum cut: the left copies that still reach unmet demand, and the right ones that do not.
    for (let at = 0; at < count; at++) {
      const node = disputed[at];
      best[node] = +(best[node] ? flow.leftLabels[at] < CUT_OFF : flow.rightLabels[at] === CUT_OFF);
    }
  } else if (lead > 0) best.set(other);
}
