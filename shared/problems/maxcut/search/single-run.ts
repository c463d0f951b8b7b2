/** Stages that give each component one run of a local search. */

import type { WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { type Component, type CutSearch, type CutStage, offer } from "../state.ts";
import { CutAnnealer, sweepMs } from "./annealing.ts";
import { BasinHopper } from "./basin-hopping.ts";
import type { MovingCut } from "./moving-cut.ts";

const singleRun = (name: string, hops: boolean): CutStage => ({
  name,
  run: (state, parameters, work) =>
    state.eachOpen(work, (component, share) =>
      runOnce(component, { parameters, random: state.random, hops }, share),
    ),
});

export const annealing = singleRun("annealing", false);
export const basinHopping = singleRun("basin-hopping", true);

/** Runs both local searches from the same cut, so that later stages can use the better one. */
export const race: CutStage = {
  name: "race",
  run(state, parameters, work) {
    let lead = 0;
    state.eachOpen(work, (component, share) => {
      const rival = { ...component };
      const { random } = state;
      lead += runOnce(rival, { parameters, random, hops: true }, share.share(0.5));
      lead -= runOnce(component, { parameters, random, hops: false }, share);
      offer(component, rival.best);
    });
    state.hops = lead > 0;
  },
};

export function localSearchOf(graph: WeightedAdjacency, search: CutSearch, work: Work): MovingCut {
  return search.hops ? new BasinHopper(graph, search, work) : new CutAnnealer(graph, search, work);
}

/** One run from the best cut, which starts hotter the more sweeps it can afford. Returns the value it ends at. */
export function runOnce(component: Component, search: CutSearch, work: Work): number {
  const { leastHeat, sweepsToFullHeat } = search.parameters;
  const walker = localSearchOf(component.graph, search, work);
  walker.load(component.best.sides, work);
  const sweeps = work.remainingMs / sweepMs(component.graph);
  walker.cool(Math.min(1, leastHeat + sweeps / sweepsToFullHeat), work);
  const { cut } = walker;
  offer(component, cut);
  return cut.value;
}
