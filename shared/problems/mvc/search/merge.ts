/**
 * Optimized crossover: Aggarwal, Orlin and Tai, "Optimized Crossover for the Independent Set Problem", 1997.
 * Ours takes weights.
 */
import type { Work } from "../../../support/work.ts";
import { DoubleCoverFlow } from "../../common/double-cover-flow.ts";
import { subgraph } from "../../common/parts.ts";
import type { CoverGraph } from "../instance.ts";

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
  const between = subgraph(graph, disputed, positions, work);
  const flow = new DoubleCoverFlow(between, new Uint8Array(between.targets.length));
  let lead = 0;
  for (let at = 0; at < count; at++) {
    const node = disputed[at];
    flow.excesses[2 * at] = best[node] ? weights[node] : -weights[node];
    lead += flow.excesses[2 * at];
    for (let entry = between.offsets[at]; best[node] && entry < between.offsets[at + 1]; entry++) {
      flow.residuals[2 * entry] = Number.POSITIVE_INFINITY;
    }
  }
  work.spend(3000 + 3 * best.length + 10 * count);
  if (flow.maximise(work)) {
    // On the source's side of the minimum cut, the other cover is the lighter.
    for (let at = 0; at < count; at++) if (!flow.reachesDemand(2 * at)) best[disputed[at]] ^= 1;
  } else if (lead > 0) best.set(other);
}
