import { rowCount } from "../../graph/adjacency.ts";
import { Sum } from "../../support/sum.ts";
import type { Work } from "../../support/work.ts";
import { slowdownOf } from "../common/pace.ts";
import { type Components, findComponents, improveParts, nodesOf } from "../common/parts.ts";
import { fromFlags, sumByLabel, toFlags } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import { type Schedule, type SearchContext, type SearchState, stageNames } from "../stage.ts";
import { packCliques } from "./bound/clique-cover.ts";
import { type CoverInstance, pieceOf } from "./instance.ts";
import type { CoverParameters } from "./parameters.ts";
import { type CoverReduction, liftCover, projectCover } from "./reduce/kernel.ts";
import { CoverReducer } from "./reduce/reducer.ts";
import { REDUCTIONS } from "./reduce/schedule.ts";
import { greedyCover } from "./search/greedy.ts";
import { SEARCH } from "./search/schedule.ts";
import { CoverSearch } from "./search/state.ts";

const BOUNDS: Schedule<SearchState & { solver: CoverSolver }, CoverParameters> = [
  {
    stage: { name: "clique-cover", run: ({ solver }, _tuned, work) => solver.coverWithCliques(work) },
    share: (tuned) => tuned.cliqueCoverShare,
  },
];

export const COVER_STAGES = stageNames(REDUCTIONS, BOUNDS, SEARCH);

/** Reduces the graph, and then bounds and searches each component of the kernel. It counts weights in units. */
export class CoverSolver implements Solver<CoverInstance> {
  readonly kernel: CoverInstance;
  private readonly whole: CoverInstance;
  private readonly context: SearchContext<CoverParameters>;
  private readonly reduction: CoverReduction;
  private readonly components: Components;
  /** A lower bound for each component, their sum, and the relaxation's bound on all together. */
  private bounds: Float64Array;
  private boundTotal = 0;
  private readonly relaxed: number;
  private cliqueLabels: Int32Array | null = null;
  private readonly toObjective: (units: number) => number;

  /** `report` turns a cover's weight into the objective, for a problem that is solved as a cover. */
  constructor(
    whole: CoverInstance,
    work: Work,
    context: SearchContext<CoverParameters>,
    report = (weight: number) => weight,
  ) {
    const { graph, forced } = whole;
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 60 * whole.weights.length + 16 * graph.targets.length);
    const free = whole.weights.slice();
    const paid = new Sum();
    for (const node of forced) {
      paid.add(free[node]);
      free[node] = 0;
    }
    const { counts, unit } = toUnits(free, Math.floor, () => 2 * cheaperEnds(whole));
    this.whole = whole;
    this.context = context;
    this.toObjective = (units) => report(paid.total + units * unit);
    const reducer = new CoverReducer({ graph, weights: counts }, work, this.toObjective);
    context.run(REDUCTIONS, reducer, work.share(context.parameters.reductionShare));
    this.reduction = reducer.kernel(work.slowed(reducer.slowdown));
    this.relaxed = reducer.relaxed - this.reduction.offset;
    this.kernel = { graph: this.reduction.graph, weights: this.reduction.weights, forced: new Int32Array(0) };
    this.components = findComponents(this.kernel.graph, work);
    this.bounds = new Float64Array(rowCount(this.components.members));
  }

  construct(work: Work): Solution {
    return greedyCover(this.kernel, work.slowed(slowdownOf(this.kernel.graph)));
  }

  bound(start: Solution, work: Work): number {
    const wholeBound = () => this.wholeBound(this.boundTotal);
    const state = {
      solver: this,
      value: this.wholeValue(start.reduce((sum, node) => sum + this.kernel.weights[node], 0)),
      get bound() {
        return wholeBound();
      },
      closed: this.bounds.length === 0,
      slowdown: slowdownOf(this.kernel.graph),
    };
    this.context.run(BOUNDS, state, work);
    return state.bound;
  }

  coverWithCliques(work: Work): void {
    const { credits, leaders } = packCliques(this.kernel, work);
    this.cliqueLabels = leaders;
    this.bounds = sumByLabel(credits, this.components.labels, this.bounds.length);
    if (this.bounds.length === 1) this.bounds[0] = Math.max(this.bounds[0], this.relaxed);
    this.boundTotal = this.bounds.reduce((sum, bound) => sum + bound, 0);
  }

  search(start: Solution, work: Work): SearchResult {
    const { components, bounds, cliqueLabels, context } = this;
    const cover = toFlags(start, this.kernel.weights.length);
    const paid = this.kernel.weights.map((weight, node) => weight * cover[node]);
    const values = sumByLabel(paid, components.labels, bounds.length);
    let total = values.reduce((sum, value) => sum + value, 0);
    const isClosed = (part: number): boolean => values[part] <= bounds[part];
    const proven = improveParts(components, cover, work, isClosed, (part, best, share) => {
      const component = {
        ...pieceOf(this.kernel, components, part, share),
        best,
        lowerBound: bounds[part],
        cliqueLabels: nodesOf(components, part).map(
          (node) => components.positions[cliqueLabels?.[node] ?? node],
        ),
      };
      const report = {
        value: (weight: number) => this.wholeValue(total - values[part] + weight),
        bound: (weight: number) => this.wholeBound(this.boundTotal - bounds[part] + weight),
      };
      const search = new CoverSearch(component, report, share, context.random);
      context.run(SEARCH, search, share);
      const { weight, lowerBound } = search;
      total += weight - values[part];
      this.boundTotal += lowerBound - bounds[part];
      values[part] = weight;
      bounds[part] = lowerBound;
    });
    return { solution: fromFlags(cover), proven, bound: this.wholeBound(this.boundTotal) };
  }

  lift(solution: Solution): Solution {
    const { graph, weights, forced } = this.whole;
    const lifted = liftCover(this.reduction, toFlags(solution, this.kernel.weights.length), weights.length);
    // A node without edges covers nothing. That includes each node that the caller excludes.
    for (let node = 0; node < weights.length; node++) {
      if (graph.offsets[node] === graph.offsets[node + 1]) lifted[node] = 0;
    }
    for (const node of forced) lifted[node] = 1;
    return fromFlags(lifted);
  }

  project(solution: Solution): Solution {
    return fromFlags(projectCover(this.reduction, toFlags(solution, this.whole.weights.length)));
  }

  private wholeValue(kernelWeight: number): number {
    return this.toObjective(this.reduction.offset + kernelWeight);
  }

  private wholeBound(kernelBound: number): number {
    return this.wholeValue(Math.max(kernelBound, this.relaxed));
  }
}

/** The weight of each edge's cheaper end, added up: no optimal cover weighs more. */
function cheaperEnds({ graph, weights }: CoverInstance): number {
  let total = 0;
  for (let node = 0; node < weights.length; node++) {
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
      total += Math.min(weights[node], weights[graph.targets[entry]]) / 2;
    }
  }
  return total;
}
