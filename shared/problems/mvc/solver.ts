import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { paced } from "../common/pace.ts";
import { type Components, findComponents, improveParts, nodesOf } from "../common/parts.ts";
import { flaggedTotal, fromFlags, sumByLabel, toFlags } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import { packCliques } from "./bound/clique-cover.ts";
import { type CoverInstance, pieceOf } from "./instance.ts";
import { type CoverReduction, liftCover, projectCover } from "./reduce/kernel.ts";
import { reduceCover } from "./reduce/reducer.ts";
import { greedyCover } from "./search/greedy.ts";
import { searchCover } from "./search/schedule.ts";

const REDUCTION_SHARE = 0.4;
const BOUND_SHARE = 0.1;

export class CoverSolver implements Solver<CoverInstance> {
  readonly kernel: CoverInstance;
  private readonly whole: CoverInstance;
  private readonly reduction: CoverReduction;
  private readonly components: Components;
  /** A lower bound for each component, in units. */
  private bounds: Float64Array;
  /** A partition into cliques, once `bound` has run. */
  private leaders: Int32Array | null = null;
  private readonly unit: number;
  private readonly forcedWeight: number;
  private readonly random: Random;

  constructor(whole: CoverInstance, work: Work, random: Random) {
    const { graph, forced } = whole;
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 60 * whole.weights.length + 16 * graph.targets.length);
    const free = whole.weights.slice();
    this.forcedWeight = forced.reduce((sum, node) => sum + free[node], 0);
    for (const node of forced) free[node] = 0;
    const { counts, unit } = toUnits(free, Math.floor, () => 2 * cheaperEnds(whole));
    this.whole = whole;
    this.unit = unit;
    this.random = random;
    this.reduction = reduceCover({ graph, weights: counts }, paced(work.share(REDUCTION_SHARE), graph));
    this.kernel = { graph: this.reduction.graph, weights: this.reduction.weights, forced: new Int32Array(0) };
    this.components = findComponents(this.kernel.graph, work);
    this.bounds = new Float64Array(rowCount(this.components.members));
  }

  construct(work: Work): Solution {
    return greedyCover(this.kernel, paced(work, this.kernel.graph));
  }

  bound(_start: Solution, work: Work): number {
    const { kernel } = this;
    const { credits, leaders } = packCliques(kernel, paced(work.share(BOUND_SHARE), kernel.graph));
    this.leaders = leaders;
    this.bounds = sumByLabel(credits, this.components.labels, this.bounds.length);
    // The reductions' bound is on all components together.
    const relaxed = this.reduction.bound - this.reduction.offset;
    if (this.bounds.length === 1) this.bounds[0] = Math.max(this.bounds[0], relaxed);
    return this.wholeBound();
  }

  search(start: Solution, work: Work): SearchResult {
    const { weights } = this.kernel;
    const { components, bounds, leaders } = this;
    const cover = toFlags(start, weights.length);
    const paid = weights.map((weight, node) => weight * cover[node]);
    const values = sumByLabel(paid, components.labels, bounds.length);
    const isClosed = (part: number): boolean => values[part] <= bounds[part];
    const proven = improveParts(components, cover, work, isClosed, (part, flags, share) => {
      const nodes = nodesOf(components, part);
      const piece = pieceOf(this.kernel, components, part, share);
      const cliques = nodes.map((node) => components.positions[leaders ? leaders[node] : node]);
      const known = { ...piece, cliques, bound: bounds[part] };
      bounds[part] = searchCover(known, flags, paced(share, piece.graph), this.random);
      values[part] = flaggedTotal(flags, piece.weights);
    });
    return { solution: fromFlags(cover), proven, bound: this.wholeBound() };
  }

  lift(solution: Solution): Solution {
    const cover = toFlags(solution, this.kernel.weights.length);
    const lifted = liftCover(this.reduction, cover, this.whole.weights.length);
    for (const node of this.whole.forced) lifted[node] = 1;
    return fromFlags(lifted);
  }

  project(solution: Solution): Solution {
    return fromFlags(projectCover(this.reduction, toFlags(solution, this.whole.weights.length)));
  }

  private wholeBound(): number {
    const units = this.bounds.reduce((sum, bound) => sum + bound, this.reduction.offset);
    return this.forcedWeight + Math.max(units, this.reduction.bound) * this.unit;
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
