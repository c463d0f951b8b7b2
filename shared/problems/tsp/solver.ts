import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import type { Solution, Solver } from "../problem.ts";
import type { TourInstance } from "./instance.ts";
import { reduceTour } from "./reduce/duplicate-points.ts";
import { noTourExists } from "./reduce/infeasibility.ts";
import { RingSolver } from "./ring-solver.ts";
import { EXACT_CITIES, exactOrder } from "./search/dynamic-programming.ts";

const CITY_NS = 130;

type Stages = Pick<Solver<TourInstance>, "construct" | "bound" | "search">;

export function tourSolver(instance: TourInstance, setup: Work, random: Random): Solver<TourInstance> {
  setup.spend(instance.size * CITY_NS + instance.costs.buildNs);
  const { slack, ...reduction } = reduceTour(instance, setup);
  const { kernel } = reduction;
  const stages: Stages =
    kernel.size <= EXACT_CITIES ? exactStages(kernel) : new RingSolver(kernel, setup, random);
  return {
    ...reduction,
    construct: (work) => stages.construct(work),
    bound(start, work) {
      const bound = stages.bound(start, work);
      return slack === 0 ? bound : Math.max(0, (bound ?? 0) - slack);
    },
    search(start, work) {
      const { solution, proven } = stages.search(start, work);
      return { solution, proven: proven && slack === 0 };
    },
  };
}

function exactStages(instance: TourInstance): Stages {
  let best: Solution | null = null;
  const solve = (work: Work): Solution => {
    best ??= exactOrder(instance, work);
    if (!best) throw noTourExists(instance.route);
    return best;
  };
  return {
    construct: solve,
    bound: () => null,
    search: (_, work) => ({ solution: solve(work), proven: true }),
  };
}
