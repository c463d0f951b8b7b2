import { rowCount } from "../../../graph/adjacency.ts";
import { coreAnnealing } from "../../clique/search/core-annealing.ts";
import { degeneracyBranching } from "../../clique/search/degeneracy-branching.ts";
import { meanOf } from "../../common/subsets.ts";
import type { Schedule } from "../../stage.ts";
import { cuttingPlanes } from "../bound/cutting-planes.ts";
import { iteratedGreedy } from "../bound/iterated-greedy.ts";
import type { CoverParameters } from "../parameters.ts";
import { annealing, cmsa } from "./annealing.ts";
import { branchAndBound } from "./branch-and-bound.ts";
import { branchAndReduce } from "./branch-and-reduce.ts";
import { onComplement } from "./complement.ts";
import { dynamicLocalSearch } from "./dynamic-local-search.ts";
import { maxProduct } from "./max-product.ts";
import { numvc } from "./numvc.ts";
import type { CoverSearch } from "./state.ts";
import { ulsa } from "./ulsa.ts";

type Test = (tuned: CoverParameters, search: CoverSearch) => boolean;

const isDense: Test = (tuned, { density }) => density > tuned.denseDensity;

/** NuMVC would not settle in the time, and annealing does better. */
const isHurried: Test = (tuned, search) =>
  !isDense(tuned, search) && search.msPerNode < tuned.hurriedMsPerNode;

/** Annealing settles such a graph soon, and the rest is better spent on a proof. */
const isProvable: Test = (tuned, search) =>
  !isDense(tuned, search) &&
  !isHurried(tuned, search) &&
  search.size <= tuned.provableNodes &&
  search.weight - search.lowerBound <= tuned.provableGap * meanOf(search.weights);

/** The best set may hide among light nodes of low degree, where only the clique searches look. */
const isCliqueLike: Test = (tuned, search) =>
  !search.equalWeights &&
  (search.density > tuned.complementDensity ||
    (isDense(tuned, search) && search.shape.degreeSpread > tuned.unevenDegrees));

const when = (holds: boolean, share: number): number => (holds ? share : 0);

/** The search of one component. */
export const SEARCH: Schedule<CoverSearch, CoverParameters> = [
  { stage: branchAndBound, share: (tuned, { size }) => (size <= tuned.tinyNodes ? tuned.tinyShare : 0) },
  {
    stage: numvc,
    share(tuned, search, work) {
      const wantedMs = search.size * (tuned.probeMsPerNode + search.size * tuned.probeMsPerPair);
      return isHurried(tuned, search) ? 0 : Math.min(tuned.probeShare, wantedMs / work.remainingMs);
    },
  },
  {
    stage: iteratedGreedy,
    share(tuned, search) {
      const largeCliques =
        isDense(tuned, search) || search.size >= tuned.partitionCliqueSize * search.setSize;
      return largeCliques && search.size <= tuned.partitionNodes ? tuned.partitionShare : 0;
    },
  },
  {
    stage: ulsa,
    share(tuned, { partition, size, setSize }) {
      const cliques = partition ? rowCount(partition) : size;
      return setSize >= tuned.ulsaTightness * cliques && size >= tuned.ulsaDomain * cliques
        ? tuned.ulsaShare
        : 0;
    },
  },
  {
    stage: branchAndBound,
    share: (tuned, { size, setSize }) =>
      setSize <= tuned.smallSet && size <= tuned.provableNodes
        ? tuned.branchingShare / (1 + (size / tuned.branchingNodes) ** 3)
        : 0,
  },
  {
    stage: dynamicLocalSearch,
    share: (tuned, search) =>
      isDense(tuned, search) && search.setSize <= tuned.smallSet ? tuned.dlsShare : 0,
  },
  {
    stage: onComplement(coreAnnealing),
    share: (tuned, search) => when(isCliqueLike(tuned, search), tuned.firstCoreShare),
  },
  {
    stage: onComplement(degeneracyBranching),
    share: (tuned, search) => when(isCliqueLike(tuned, search), tuned.degeneracyShare),
  },
  {
    stage: onComplement(coreAnnealing),
    share: (tuned, search) => when(isCliqueLike(tuned, search), tuned.coreShare),
  },
  {
    stage: maxProduct,
    share: (tuned, search) =>
      when(!isDense(tuned, search) && search.shape.clustering < tuned.treeLike, tuned.maxProductShare),
  },
  {
    stage: cuttingPlanes,
    share(tuned, search) {
      if (isDense(tuned, search)) return 0;
      return isHurried(tuned, search) ? tuned.hurriedCuttingShare : tuned.cuttingShare;
    },
  },
  {
    stage: annealing,
    share(tuned, search) {
      if (isDense(tuned, search)) return search.equalWeights ? 0 : tuned.denseAnnealingShare;
      if (isHurried(tuned, search)) return tuned.hurriedAnnealingShare;
      return isProvable(tuned, search) ? tuned.provableAnnealingShare : tuned.annealingShare;
    },
  },
  {
    stage: cmsa,
    share(tuned, search) {
      if (isDense(tuned, search)) return 0;
      if (isHurried(tuned, search)) return 1;
      return isProvable(tuned, search) ? tuned.provableAnnealingShare : tuned.cmsaShare;
    },
  },
  { stage: numvc, share: (tuned, search) => (isProvable(tuned, search) ? tuned.provableNumvcShare : 0) },
  {
    stage: branchAndReduce,
    share: (tuned, search) => (isProvable(tuned, search) ? tuned.branchAndReduceShare : 0),
  },
  { stage: numvc, share: () => 1 },
];
