import { type InstanceData, ROUND_TRIP, type Route } from "../../shared/graph/instance-data.ts";
import type { Input, Problem, Solution } from "../../shared/problems/problem.ts";

/** An instance as plain data, which can be sent to another process. */
export interface Example {
  data: InstanceData;
  route: Route;
}

export interface ReferencedExample extends Example {
  /** The objective that ratios are taken against. */
  reference: number;
}

/** Only a tour has a route of its own. */
export function exampleOf({ data, route = ROUND_TRIP }: Pick<Example, "data"> & Partial<Example>): Example {
  return { data, route };
}

export function inputOf({ data, route }: Example): Input & Example {
  return { data, route, nameItem: String, nameElement: String };
}

/** null if the checker refuses the solution, as it does a tour over a missing arc. */
export function objectiveOf(problem: Problem, example: Example, solution: Solution): number | null {
  const verdict = problem.check(inputOf(example), solution);
  return "objective" in verdict ? verdict.objective : null;
}

/** Counts as twice as bad as the reference: a failure must weigh heavily, yet leave a mean. */
const WORST_RATIO = 2;

/** 1 is level with the reference and more is worse, whichever way the problem runs. */
export function ratioOf({ sense }: Problem, objective: number | null, reference: number): number {
  if (objective === reference) return 1;
  if (objective === null) return WORST_RATIO;
  const [larger, smaller] = sense === "min" ? [objective, reference] : [reference, objective];
  return smaller === 0 ? WORST_RATIO : 1 + (larger - smaller) / Math.abs(smaller);
}
