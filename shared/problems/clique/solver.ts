import { Sum } from "../../support/sum.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags, toFlags } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import { othersThan } from "../mis/others.ts";
import type { CoverGraph } from "../mvc/instance.ts";
import type { CoverParameters } from "../mvc/parameters.ts";
import { COVER_STAGES, CoverSolver } from "../mvc/solver.ts";
import type { Solution, Solver } from "../problem.ts";
import { type Schedule, type SearchContext, stageNames } from "../stage.ts";
import type { CliqueInstance } from "./build.ts";
import { complementOf } from "./complement.ts";
import { colouring } from "./search/colouring.ts";
import { coreAnnealing } from "./search/core-annealing.ts";
import { degeneracyBranching } from "./search/degeneracy-branching.ts";
import { CliqueSearch } from "./search/state.ts";

type Context = SearchContext<CoverParameters>;
type Method = (
  part: CoverGraph,
  report: (weight: number) => number,
  work: Work,
  context: Context,
) => Omit<Solver<CliqueInstance>, "kernel">;

const SEARCH: Schedule<CliqueSearch, CoverParameters> = [
  { stage: colouring, share: () => 1 },
  { stage: degeneracyBranching, share: (tuned) => tuned.firstDegeneracyShare },
  { stage: coreAnnealing, share: (tuned) => tuned.firstCoreShare },
  { stage: degeneracyBranching, share: (tuned) => tuned.degeneracyShare },
  { stage: colouring, share: () => 1 },
  { stage: coreAnnealing, share: () => 1 },
];

export const CLIQUE_STAGES = [...new Set([...stageNames(SEARCH), ...COVER_STAGES])];

/** A graph with more edges than its complement is solved as a cover of that. Any other is searched as it is. */
export function cliqueSolver(instance: CliqueInstance, work: Work, context: Context): Solver<CliqueInstance> {
  const { graph, weights, nodes, included, allWeights } = instance;
  // For building the instance, and for lifting and checking the answer.
  work.spend(10_000 + 60 * allWeights.length + 16 * graph.targets.length);
  const paid = new Sum();
  for (const node of included) paid.add(allWeights[node]);
  const { counts, unit } = toUnits(weights, Math.ceil, () => Number.POSITIVE_INFINITY);
  const method = 2 * graph.targets.length > nodes.length ** 2 ? coverComplement : searchDirectly;
  const solver = method({ graph, weights: counts }, (units) => paid.total + units * unit, work, context);
  return {
    ...solver,
    kernel: instance,
    lift: (solution) =>
      Int32Array.from([...included, ...solver.lift(solution).map((at) => nodes[at])]).sort(),
    project(solution) {
      const chosen = toFlags(solution, allWeights.length);
      return solver.project(fromFlags(Uint8Array.from(nodes, (node) => chosen[node])));
    },
  };
}

const coverComplement: Method = ({ graph, weights }, report, work, context) => {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const complement = { graph: complementOf(graph, work), weights, forced: new Int32Array(0) };
  const solver = new CoverSolver(complement, work, context, (cover) => report(total - cover));
  return {
    construct: (work) => solver.construct(work),
    bound: (start, work) => solver.bound(start, work),
    search: (start, work) => solver.search(start, work),
    lift: (cover) => othersThan(solver.lift(cover), weights.length),
    project: (clique) => solver.project(othersThan(clique, weights.length)),
  };
};

const searchDirectly: Method = (part, report, setUp, context) => {
  const search = new CliqueSearch(part, setUp, context.random, report);
  return {
    construct: (work) => greedyClique(search, work),
    bound: () => search.bound,
    search(start, work) {
      search.offer(start);
      context.run(SEARCH, search, work);
      return { solution: search.best, proven: search.closed, bound: search.bound };
    },
    lift: (clique) => clique.map((place) => search.order[place]),
    project: (clique) => clique.map((node) => search.places[node]),
  };
};

/** From the densest core outward, takes each node that is joined to all those taken. */
function greedyClique({ earlier: { offsets, targets }, coreSize }: CliqueSearch, work: Work): Solution {
  const taken = new Uint8Array(coreSize);
  for (let node = 0, size = 0; node < coreSize; node++) {
    let joined = 0;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) joined += taken[targets[entry]];
    taken[node] = +(joined === size);
    size += taken[node];
  }
  work.spend(10 * coreSize + 2 * targets.length);
  return fromFlags(taken);
}
