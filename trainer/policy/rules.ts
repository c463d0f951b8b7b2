import type { ProblemName } from "../../shared/problems/index.ts";
import type { CoverInstance } from "../../shared/problems/mvc/instance.ts";
import type { Problem, Solution } from "../../shared/problems/problem.ts";
import { ResidualGraph } from "../../shared/problems/residual-graph.ts";
import { PartialTour } from "../../shared/problems/tsp/insertion.ts";
import type { TourInstance } from "../../shared/problems/tsp/instance.ts";
import { surroundingsOf } from "../../shared/problems/tsp/surroundings.ts";
import { Random } from "../../shared/support/random.ts";
import { Work } from "../../shared/support/work.ts";

/** A hand-written greedy construction, with no reduction or search behind it. */
export type Rule = (problem: Problem, instance: never) => Solution;

/** The rules that a network is measured against, the strongest first. */
export const RULES: Record<ProblemName, Record<string, Rule>> = {
  mvc: { "least degree's neighbours": classicalStart, "cost per coverage": costPerCoverage },
  maxcut: { "strongest pull": classicalStart },
  tsp: {
    "largest regret": inserting((tour, city) => tour.secondCost[city] - tour.bestCost[city]),
    "dearest insertion": inserting((tour, city) => tour.bestCost[city]),
  },
  setcover: { "cost per coverage": classicalStart },
};

function classicalStart(problem: Problem, instance: unknown): Solution {
  // With no work to spend, a solver reduces nothing.
  const solver = problem.solver(instance, new Work(0), new Random(0));
  return solver.lift(solver.construct(new Work(Number.POSITIVE_INFINITY)));
}

function costPerCoverage(_problem: Problem, { graph, weights, forced }: CoverInstance): Solution {
  const residual = new ResidualGraph(graph);
  const { degrees, removed } = residual;
  const cover = Array.from(forced);
  for (;;) {
    let best = -1;
    for (let node = 0; node < weights.length; node++) {
      if (removed[node] || degrees[node] === 0) continue;
      if (best < 0 || weights[node] * degrees[best] < weights[best] * degrees[node]) best = node;
    }
    if (best < 0) return Int32Array.from(cover);
    residual.remove(best);
    cover.push(best);
  }
}

/** Inserts the most urgent city where it is cheapest. While there is one gap, the farthest is most urgent. */
function inserting(urgency: (tour: PartialTour, city: number) => number): Rule {
  return (_problem, instance: TourInstance) => {
    const tour = new PartialTour(instance, surroundingsOf(instance).neighbours);
    const score = (city: number) => (tour.gaps.length < 3 ? tour.bestCost[city] : urgency(tour, city));
    while (tour.outsideCount > 0) {
      const outside = tour.outside.subarray(0, tour.outsideCount);
      const city = outside.reduce((best, other) => (score(other) > score(best) ? other : best));
      tour.insert(city, tour.bestGap[city]);
    }
    return tour.order();
  };
}
