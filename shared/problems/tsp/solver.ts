import { identity } from "../../graph/costs.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import { nearestEdges } from "./candidates.ts";
import { greedyCycle } from "./greedy.ts";
import { type TourInstance, tourLength } from "./instance.ts";
import { Ring } from "./ring.ts";
import { searchCycle } from "./search.ts";

export function tourSolver(instance: TourInstance, setup: Work, random: Random): Solver<TourInstance> {
  const ring = new Ring(instance);
  const trivial = instance.size < 2;
  const nearest = nearestEdges(ring, 8, setup);
  return {
    kernel: instance,
    construct: (work) => (trivial ? identity(instance.size) : ring.orderOf(greedyCycle(ring, nearest, work))),
    bound: () => null,
    search(start, work) {
      if (trivial) return { solution: start, proven: true };
      const found = ring.orderOf(searchCycle(ring, nearest, ring.cycleOf(start), work, random));
      const solution = tourLength(instance, found) < tourLength(instance, start) ? found : start;
      return { solution, proven: false };
    },
    lift: (solution) => solution,
    project: (solution) => solution,
  };
}
