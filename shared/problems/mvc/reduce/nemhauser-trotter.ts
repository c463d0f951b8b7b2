/**
 * Nemhauser and Trotter, "Vertex packings: Structural properties and algorithms", 1975. The linear
 * relaxation is solved by a maximum flow in the graph's bipartite double cover.
 */
import type { Adjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { DoubleCoverFlow } from "../../common/double-cover-flow.ts";
import { findComponents } from "../../common/parts.ts";
import { fromFlags } from "../../common/subsets.ts";

/**
 * Nodes that some optimal cover holds: those at 1 in an optimum of the linear relaxation.
 * Bipartite components are settled whole. Gives null if the work runs out first.
 */
export function nemhauserTrotter(graph: Adjacency, weights: Float64Array, work: Work): Int32Array | null {
  const flow = new DoubleCoverFlow(graph, new Uint8Array(graph.targets.length).fill(1));
  for (let entry = 0; entry < graph.targets.length; entry++)
    flow.residuals[2 * entry] = Number.POSITIVE_INFINITY;
  for (let node = 0; node < weights.length; node++) {
    flow.excesses[2 * node] = weights[node];
    flow.excesses[2 * node + 1] = -weights[node];
  }
  if (!flow.maximise(work)) return null;
  const { labels, depths } = findComponents(graph, work);
  const odd = new Uint8Array(weights.length);
  for (let node = 0; node < weights.length; node++) {
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1] && !odd[labels[node]]; entry++) {
      if (depths[node] === depths[graph.targets[entry]]) odd[labels[node]] = 1;
    }
  }
  // The double graph's lightest cover is the right copies that are cut off, and the left ones that are not.
  // A bipartite component stands twice in that graph, and either of the two gives its exact cover.
  const settled = new Uint8Array(weights.length);
  for (let node = 0; node < weights.length; node++) {
    const left = flow.reachesDemand(2 * node);
    const right = !flow.reachesDemand(2 * node + 1);
    if (odd[labels[node]] ? left && right : depths[node] % 2 ? left : right) settled[node] = 1;
  }
  return fromFlags(settled);
}
