import { Work } from "../../support/work.ts";
import type { Solution, Solver } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { defaultBudgetMs, type TourInstance } from "./instance.ts";
import type { TourParameters } from "./parameters.ts";
import { reduceTour } from "./reduce/duplicate-points.ts";
import { noTourExists } from "./reduce/infeasibility.ts";
import { adoptTwoWay } from "./reduce/symmetrise.ts";
import { BOUNDING, PREPARING, SEARCHING } from "./schedule.ts";
import { EXACT_CITIES, exactOrder, lengthOf, mayCancel } from "./search/dynamic-programming.ts";
import { TourSearch } from "./state.ts";

const CITY_NS = 130;

type Context = SearchContext<TourParameters>;
type KernelSolver = Pick<Solver<TourInstance>, "construct" | "bound" | "search">;

export function tourSolver(instance: TourInstance, work: Work, context: Context): Solver<TourInstance> {
  work.spend(instance.size * CITY_NS);
  const { slack, ...reduction } = reduceTour(instance, work);
  const { kernel } = reduction;
  const loosened = (bound: number): number =>
    slack === 0 || bound === -Infinity ? bound : Math.max(0, bound - slack);
  const solver =
    kernel.size <= EXACT_CITIES
      ? exactSolver(kernel, loosened)
      : stagedSolver(kernel, loosened, context, work);
  return { ...reduction, ...solver };
}

/** `loosened` turns a bound on the kernel into one on the whole instance. */
function exactSolver(kernel: TourInstance, loosened: (bound: number) => number): KernelSolver {
  let best: Solution | null = null;
  const solve = (work: Work): Solution => {
    best ??= exactOrder(kernel, work);
    if (!best) throw noTourExists(kernel);
    return best;
  };
  return {
    construct: solve,
    bound: () => null,
    search(start, work) {
      const [length, given] = [solve(work), start].map((order) => lengthOf(kernel, order));
      const bound = mayCancel(kernel) ? undefined : loosened(length);
      return { solution: solve(work), proven: bound === length, bound, replacedStart: length < given };
    },
  };
}

function stagedSolver(
  kernel: TourInstance,
  loosened: (bound: number) => number,
  context: Context,
  setup: Work,
): KernelSolver {
  const report = ({ hasTour, length, lowerBound }: TourSearch) => ({
    value: hasTour ? length : Infinity,
    bound: loosened(lowerBound),
  });
  const state = new TourSearch(kernel, context, report, setup);
  const { graph } = state;
  return {
    construct: (work) => state.greedyOrder(work),
    bound(start, work) {
      prepare(state, start, context, work);
      return state.bound === -Infinity ? null : state.bound;
    },
    search(start, work) {
      state.offer(graph.cycleOf(start), work);
      context.run(SEARCHING, state, work);
      if (!state.hasTour) {
        // However small the budget, the search for any tour at all gets the default one.
        const overdraft = new Work(defaultBudgetMs(kernel) - work.usedMs, work);
        state.anyTourWillDo = true;
        if (work.usedMs < defaultBudgetMs(kernel) / 2) prepare(state, start, context, overdraft);
        context.run(SEARCHING, state, overdraft);
        state.anyTourWillDo = false;
      }
      const proven = state.closed && loosened(state.length) === state.length;
      const bound = proven ? state.length : state.bound;
      return {
        solution: graph.orderOf(state.best),
        proven,
        bound: bound === -Infinity ? undefined : bound,
        replacedStart: state.replacedStart,
      };
    },
  };
}

/** Everything that comes before the search: first tours, candidate edges, penalties and bounds. */
function prepare(state: TourSearch, start: Solution, context: Context, work: Work): void {
  if (work.exhausted) return;
  const { graph } = state;
  const cycle = graph.cycleOf(start);
  state.offer(cycle, work);
  // A start that came from the caller may be far worse than the greedy one.
  if (state.offer(graph.cycleOf(state.greedyOrder(work)), work)) state.replacedStart = true;
  context.run(PREPARING, state, work);
  state.offerWithEdges(cycle, work);
  if (state.symmetrised)
    searchTwoWay(state, state.symmetrised, context, work.share(context.parameters.symmetrisedShare));
  state.symmetrised = null;
  context.run(BOUNDING, state, work);
}

function searchTwoWay(state: TourSearch, symmetrised: TourInstance, context: Context, work: Work): void {
  const twoWay = new TourSearch(symmetrised, context, () => state, work);
  const start = state.graph.orderOf(state.best);
  twoWay.anyTourWillDo = state.anyTourWillDo;
  twoWay.offer(twoWay.graph.cycleOf(start), work);
  prepare(twoWay, start, context, work);
  context.run(SEARCHING, twoWay, work);
  adoptTwoWay(state, twoWay, work);
  state.replacedStart ||= twoWay.replacedStart;
}
