/** The stages of a max-cut search, in the order in which they run. */
import type { Schedule, Stage } from "../stage.ts";
import { cyclePacking } from "./bound/cycle-packing.ts";
import { semidefinite } from "./bound/semidefinite.ts";
import type { CutParameters } from "./parameters.ts";
import { eliminateNodes } from "./reduce/elimination.ts";
import type { CutReducer } from "./reduce/reducer.ts";
import { roofDuality } from "./reduce/roof-duality.ts";
import { memetic, populationPays } from "./search/memetic.ts";
import { russianDoll } from "./search/russian-doll.ts";
import { annealing, basinHopping, race } from "./search/single-run.ts";
import type { CutState } from "./state.ts";

const elimination: Stage<CutReducer, CutParameters> = {
  name: "node-elimination",
  run: (reducer, _, work) => eliminateNodes(reducer, work),
};

export const REDUCTIONS: Schedule<CutReducer, CutParameters> = [
  { stage: elimination, share: (parameters) => parameters.eliminationShare },
  {
    stage: roofDuality,
    share: (parameters, { hubShare }) => (hubShare >= parameters.leastHubShare ? parameters.roofShare : 0),
  },
  { stage: elimination, share: (parameters) => parameters.eliminationShare },
];

/** Cycles suit lattices, and the semidefinite bound most other graphs. */
export const BOUNDS: Schedule<CutState, CutParameters> = [
  { stage: cyclePacking, share: (parameters) => parameters.firstCycleShare },
  { stage: semidefinite, share: (parameters) => parameters.semidefiniteShare },
  {
    stage: cyclePacking,
    share: (parameters, state) => (state.morePackingHelps ? parameters.lastCycleShare : 0),
  },
];

export const SEARCHES: Schedule<CutState, CutParameters> = [
  { stage: russianDoll, share: exactShare },
  {
    // A QUBO's constraints, which annealing handles badly, make a hub or a dense graph.
    stage: race,
    share: (parameters, { shape }) =>
      shape.hubShare >= parameters.leastHubShare || shape.density >= parameters.leastRaceDensity
        ? parameters.raceShare
        : 0,
  },
  {
    stage: memetic,
    share: (parameters, { graph, shape }, work) =>
      populationPays(graph, shape, parameters, work) ? parameters.memeticShare : 0,
  },
  { stage: basinHopping, share: (_, { hops }) => +hops },
  { stage: annealing, share: () => 1 },
];

/** In proportion to the nodes in components that are small enough. */
function exactShare(parameters: CutParameters, { openSizes }: CutState): number {
  const total = (sizes: Int32Array): number => sizes.reduce((sum, size) => sum + size, 0);
  const small = openSizes.filter((size) => size <= parameters.exactNodes);
  const isEasy = small.every((size) => size <= parameters.easyNodes);
  return ((isEasy ? parameters.easyExactShare : parameters.exactShare) * total(small)) / total(openSizes);
}
