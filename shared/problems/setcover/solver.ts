import { rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags, toFlags, totalOf } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { firstPricing } from "./bound/relaxation.ts";
import { searchByComponents } from "./components.ts";
import type { SetCoverInstance } from "./instance.ts";
import type { SetCoverParameters } from "./parameters.ts";
import { Reduction } from "./reduce/reduction.ts";
import { restrict } from "./restrict.ts";
import { BOUNDS, REDUCTIONS } from "./schedule.ts";
import { completed, greedySetCover, withoutRedundant } from "./search/greedy.ts";
import { CoverState, slowdownOf } from "./state.ts";

export class SetCoverSolver implements Solver<SetCoverInstance> {
  readonly kernel: SetCoverInstance;
  private readonly context: SearchContext<SetCoverParameters>;
  private readonly setCount: number;
  /** Each kernel set's number in the whole instance. */
  private readonly kernelSets: Int32Array;
  /** The sets that the reductions took. */
  private readonly taken: Int32Array;
  private readonly inCallersUnits: (kernelCost: number) => number;
  private state: CoverState | null = null;

  constructor(whole: SetCoverInstance, work: Work, context: SearchContext<SetCoverParameters>) {
    this.context = context;
    this.setCount = whole.costs.length;
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 25 * (this.setCount + rowCount(whole.rows)) + 10 * whole.columns.targets.length);
    const ceiling = (): number => 2 * totalOf(completed(whole, new Int32Array(0)), whole.costs);
    const { counts, unit } = toUnits(whole.costs, Math.floor, ceiling);
    const counted = { ...whole, costs: counts };
    const slowed = (): Work => work.slowed(slowdownOf(whole));
    const reduction = new Reduction(counted, unit, slowed());
    context.run(REDUCTIONS, reduction, work);
    this.kernelSets = fromFlags(reduction.sets.removed, 0);
    this.kernel = restrict(counted, this.kernelSets, fromFlags(reduction.elements.removed, 0), slowed());
    this.taken = Int32Array.from(reduction.taken);
    const { paid } = reduction;
    this.inCallersUnits = (kernelCost) => (paid + kernelCost) * unit;
  }

  construct(work: Work): Solution {
    return greedySetCover(this.kernel, work.slowed(slowdownOf(this.kernel)));
  }

  bound(start: Solution, work: Work): number {
    const state = this.stateFrom(start, work);
    this.context.run(BOUNDS, state, work);
    return state.bound;
  }

  search(start: Solution, work: Work): SearchResult {
    const state = this.stateFrom(start, work);
    searchByComponents(state, this.context, work);
    return {
      solution: state.best,
      proven: state.closed,
      bound: state.bound,
      replacedStart: state.replacedStart,
    };
  }

  lift(solution: Solution): Solution {
    const chosen = toFlags(this.taken, this.setCount);
    for (const set of solution) chosen[this.kernelSets[set]] = 1;
    return fromFlags(chosen);
  }

  /** Sets that the reductions dropped leave elements uncovered, and their cheapest sets stand in. */
  project(solution: Solution): Solution {
    const chosen = toFlags(solution, this.setCount);
    return completed(this.kernel, fromFlags(Uint8Array.from(this.kernelSets, (set) => chosen[set])));
  }

  private stateFrom(start: Solution, work: Work): CoverState {
    const { kernel, context, inCallersUnits } = this;
    this.state ??= new CoverState(
      kernel,
      withoutRedundant(kernel, start, work),
      firstPricing(kernel, work),
      context.random,
      inCallersUnits,
    );
    return this.state;
  }
}
