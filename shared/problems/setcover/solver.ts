import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import type { Pricing } from "../common/covering-lp.ts";
import { pacedBySize } from "../common/pace.ts";
import { fromFlags, toFlags, totalOf } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import { priceElements } from "./bound/relaxation.ts";
import type { SetCoverInstance } from "./instance.ts";
import { reduceSetCover, type SetCoverReduction } from "./reduce/dominance.ts";
import { greedySetCover } from "./search/greedy.ts";
import { SetCoverSearch } from "./search.ts";

const REDUCTION_SHARE = 0.15;
/** The prices also guide the search, so they are worth more than a bound alone would be. */
const BOUND_SHARE = 0.25;
const LARGEST_DISCOUNT = 0.8;

export class SetCoverSolver implements Solver<SetCoverInstance> {
  readonly kernel: SetCoverInstance;
  private readonly setCount: number;
  private readonly reduction: SetCoverReduction;
  /** The cost of the sets that the reductions took, in units. */
  private readonly offset: number;
  private readonly unit: number;
  private readonly random: Random;
  private pricing: Pricing | null = null;

  constructor(whole: SetCoverInstance, work: Work, random: Random) {
    this.setCount = whole.costs.length;
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 25 * (this.setCount + rowCount(whole.rows)) + 10 * whole.columns.targets.length);
    const { counts, unit } = toUnits(
      whole.costs,
      Math.floor,
      () => 2 * cheapestSets(whole, []).reduce((sum, set) => sum + whole.costs[set], 0),
    );
    this.unit = unit;
    this.random = random;
    this.reduction = reduceSetCover(
      { ...whole, costs: counts },
      pacedFor(whole, work.share(REDUCTION_SHARE)),
    );
    this.kernel = this.reduction.kernel;
    this.offset = this.reduction.taken.reduce((sum, set) => sum + counts[set], 0);
  }

  construct(work: Work): Solution {
    return greedySetCover(this.kernel, pacedFor(this.kernel, work));
  }

  bound(start: Solution, work: Work): number {
    return this.wholeBound(Math.max(0, Math.ceil(this.priced(start, work).bound)));
  }

  search(start: Solution, work: Work): SearchResult {
    const { kernel } = this;
    const pricing = this.priced(start, work);
    const guided = work.exhausted ? start : guidedCover(kernel, pricing, pacedFor(kernel, work));
    const first = totalOf(guided, kernel.costs) < totalOf(start, kernel.costs) ? guided : start;
    const search = new SetCoverSearch(kernel, pricing, first, this.random);
    search.run(pacedFor(kernel, work));
    return { solution: search.best, proven: search.proven, bound: this.wholeBound(search.bound) };
  }

  lift(solution: Solution): Solution {
    const { sets, taken } = this.reduction;
    const chosen = toFlags(Int32Array.from(taken), this.setCount);
    for (const set of solution) chosen[sets[set]] = 1;
    return fromFlags(chosen);
  }

  /** Sets that the reductions dropped leave elements open, and their cheapest sets stand in. */
  project(solution: Solution): Solution {
    const { sets } = this.reduction;
    const chosen = toFlags(solution, this.setCount);
    const kept = Array.from(sets.keys()).filter((set) => chosen[sets[set]]);
    return Int32Array.from([...kept, ...cheapestSets(this.kernel, kept)]);
  }

  private priced(start: Solution, work: Work): Pricing {
    const { kernel, random } = this;
    this.pricing ??= priceElements(
      kernel,
      totalOf(start, kernel.costs),
      pacedFor(kernel, work.share(BOUND_SHARE)),
      random,
    );
    return this.pricing;
  }

  private wholeBound(bound: number): number {
    return (this.offset + bound) * this.unit;
  }
}

/** The greedy cover, with a discount on each set for as much as the relaxation uses it. */
function guidedCover(instance: SetCoverInstance, { amounts }: Pricing, work: Work): Solution {
  const costs = instance.costs.map((cost, set) => cost * (1 - LARGEST_DISCOUNT * amounts[set]));
  work.spend(8 * costs.length);
  return greedySetCover({ ...instance, costs }, work);
}

/** The elements set the pace: each has several numbers, and the searches read only a core of the sets. */
function pacedFor({ rows }: SetCoverInstance, work: Work): Work {
  return pacedBySize(work, 4 * rowCount(rows));
}

/** Completes `chosen` to a cover, with the cheapest set of each element that is still open. */
function cheapestSets({ columns, rows, costs }: SetCoverInstance, chosen: number[]): number[] {
  const covered = new Uint8Array(rowCount(rows));
  const cover = (set: number): void => {
    for (let entry = columns.offsets[set]; entry < columns.offsets[set + 1]; entry++)
      covered[columns.targets[entry]] = 1;
  };
  chosen.forEach(cover);
  const added: number[] = [];
  for (let element = 0; element < covered.length; element++) {
    if (covered[element]) continue;
    const sets = rows.targets.subarray(rows.offsets[element], rows.offsets[element + 1]);
    const cheapest = sets.reduce((best, set) => (costs[set] < costs[best] ? set : best));
    cover(cheapest);
    added.push(cheapest);
  }
  return added;
}
