/** An independent set of a dense graph is a clique of its sparser complement, so the clique searches serve. */
import { complementOf, largestComplement } from "../../clique/complement.ts";
import { CliqueSearch, type CliqueStage } from "../../clique/search/state.ts";
import { fromFlags } from "../../common/subsets.ts";
import type { CoverStage } from "./state.ts";

export function onComplement(stage: CliqueStage): CoverStage {
  return {
    name: stage.name,
    applies: ({ graph, size }) => size <= largestComplement(graph.targets.length),
    run(search, tuned, work) {
      const { graph, weights, best, random } = search;
      search.complement ??= new CliqueSearch({ graph: complementOf(graph, work), weights }, work, random);
      const { complement } = search;
      const total = weights.reduce((sum, weight) => sum + weight);
      complement.offer(fromFlags(best, 0).map((node) => complement.places[node]));
      stage.run(complement, tuned, work);
      best.fill(1);
      for (const place of complement.best) best[complement.order[place]] = 0;
      search.raiseBound(total - complement.upperBound);
    },
  };
}
