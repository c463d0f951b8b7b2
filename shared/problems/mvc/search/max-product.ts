/**
 * Max-product belief propagation: Sanghavi, Shah and Willsky, "Message Passing for Maximum Weight
 * Independent Set", 2009. Ours makes it converge by reinforcement: each node's weight gains a growing part
 * of its own last belief. It assumes that short cycles are rare.
 */
import { type Adjacency, mirrors } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { meanOf, toFlags } from "../../common/subsets.ts";
import type { CoverParameters } from "../parameters.ts";
import { greedyCover } from "./greedy.ts";
import { mergeCovers } from "./merge.ts";
import type { CoverSearch, CoverStage } from "./state.ts";

export const maxProduct: CoverStage = {
  name: "max-product",
  run(search, tuned, work) {
    const runMs = (tuned.maxProductSweeps * sweepNs(search.graph)) / 1e6;
    const wanted = Math.min(Math.floor(tuned.maxProductRuns), Math.ceil(work.remainingMs / runMs));
    for (let runs = wanted; runs > 0 && !search.closed; runs--) {
      const share = Math.min(runMs / work.remainingMs, (1 - tuned.mergeReserve) / runs);
      const beliefs = propagate(search, tuned, work.share(share));
      // The greedy rule settles the nodes that are still in doubt.
      const weights = search.weights.map((weight, node) =>
        beliefs[node] > 0 ? weight : weight / search.size,
      );
      const cover = greedyCover({ graph: search.graph, weights, forced: new Int32Array(0) }, work);
      mergeCovers(search, search.best, toFlags(cover, search.size), work);
    }
  },
};

const sweepNs = ({ offsets, targets }: Adjacency): number => 50 + 12 * offsets.length + 2.2 * targets.length;

/** For each node, how much more the best independent set weighs with it than without it. */
function propagate(
  { graph, weights, random }: CoverSearch,
  tuned: CoverParameters,
  work: Work,
): Float64Array {
  const { offsets, targets } = graph;
  const mirror = mirrors(graph);
  const unit = meanOf(weights);
  const fields = weights.map((weight) => weight / unit + tuned.tieNoise * random.float());
  // What the entry's node would lose if the row's node joined the set.
  const messages = new Float32Array(targets.length);
  const beliefs = new Float64Array(weights.length);
  const budgetMs = work.remainingMs;
  work.spend(3000 + 30 * weights.length + 4 * targets.length);
  while (!work.exhausted) {
    const reinforcement = (tuned.reinforcement * work.usedMs) / budgetMs;
    for (let node = 0; node < beliefs.length; node++) {
      const end = offsets[node + 1];
      let belief = fields[node] + reinforcement * beliefs[node];
      for (let entry = offsets[node]; entry < end; entry++) belief -= messages[entry];
      beliefs[node] = belief;
      for (let entry = offsets[node]; entry < end; entry++) {
        const cavity = belief + messages[entry];
        messages[mirror[entry]] = (cavity + Math.abs(cavity)) / 2;
      }
    }
    work.spend(sweepNs(graph));
  }
  return beliefs;
}
