import type { PolicyProblem } from "../../shared/problems/index.ts";
import type { Solution } from "../../shared/problems/problem.ts";
import { StageRunner } from "../../shared/solve/stages.ts";
import { Work } from "../../shared/support/work.ts";

/** A hand-written greedy construction, with no reduction or search behind it. */
export type Rule = (instance: unknown) => Solution;

/** The rules that a network is measured against, by name and the strongest first. */
export function rulesOf(problem: PolicyProblem): [string, Rule][] {
  const classical: Rule = (instance) => {
    // With no work to spend, a solver reduces nothing.
    const solver = problem.solver(instance, new Work(0), new StageRunner(problem.parameters, 0));
    return solver.lift(solver.construct(new Work(Number.POSITIVE_INFINITY)));
  };
  return Object.entries(problem.policy.rivals).map(([name, rule]) => [
    name,
    rule === "classical" ? classical : (rule as Rule),
  ]);
}
