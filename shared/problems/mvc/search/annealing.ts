/**
 * Annealing of the whole graph, and then of the nodes that it used often. The second follows Blum, Pinacho,
 * López-Ibáñez and Lozano, "Construct, Merge, Solve & Adapt: A new general algorithm for combinatorial
 * optimization", 2016 (CMSA). Ours reduces and anneals the subproblem, where theirs calls an exact solver.
 */
import { flaggedTotal } from "../../common/subsets.ts";
import type { CoverParameters } from "../parameters.ts";
import { liftCover, projectCover } from "../reduce/kernel.ts";
import { reduceFully } from "../reduce/schedule.ts";
import { anneal, type Cooling, denseCooling, temperatureUnit } from "./annealer.ts";
import { mergeCovers } from "./merge.ts";
import type { CoverSearch, CoverStage } from "./state.ts";

export const annealing: CoverStage = {
  name: "annealing",
  run(search, tuned, work) {
    const enough = flaggedTotal(search.best, search.weights, 0) + (search.weight - search.lowerBound);
    search.visits = anneal(
      search,
      search.best,
      { ...coolingFor(search, tuned), enough },
      work,
      search.random,
    );
  },
};

export const cmsa: CoverStage = {
  name: "cmsa",
  applies: ({ visits }) => visits !== null,
  run(search, tuned, work) {
    const { graph, best, random } = search;
    const visits = search.visits as Int32Array;
    const rare = tuned.rareVisits * visits.reduce((most, count) => Math.max(most, count));
    // The reductions put a node of no weight in the cover.
    const weights = search.weights.map((weight, node) => (!best[node] || visits[node] > rare ? weight : 0));
    const kernel = reduceFully({ graph, weights }, tuned, work.share(tuned.reductionShare)).kernel(work);
    const cover = projectCover(kernel, best.slice());
    if (cover.length > 0)
      anneal(kernel, cover, coolingFor(search, tuned), work.share(1 - tuned.mergeReserve), random);
    mergeCovers(search, best, liftCover(kernel, cover, best.length), work);
  },
};

function coolingFor(search: CoverSearch, tuned: CoverParameters): Cooling {
  const unit = temperatureUnit(search, search.best);
  if (search.density > tuned.denseDensity) return denseCooling(unit, tuned);
  const hot = unit * (search.equalWeights ? tuned.hotEqual : tuned.hotWeighted);
  return { hot, cold: unit * tuned.cold, quench: tuned.quench, mergeShare: tuned.mergeShare };
}
