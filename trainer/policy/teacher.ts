import { type PolicyProblemName, PROBLEMS } from "../../shared/problems/index.ts";
import type { Problem, Solution } from "../../shared/problems/problem.ts";
import { StageRunner } from "../../shared/solve/stages.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { Work } from "../../shared/support/work.ts";
import { type Example, inputOf, objectiveOf } from "./example.ts";

export interface Searched {
  instance: unknown;
  solution: Solution;
  objective: number;
}

/**
 * What the classical search finds within the budget, which teaches the network and sets references.
 * null if it finds no solution, as in a piece of a sparse tour.
 */
export function search(
  name: PolicyProblemName,
  example: Example,
  budgetMs: number,
  seed: number,
): Searched | null {
  const problem = PROBLEMS[name] as Problem;
  try {
    const instance = problem.build(inputOf(example));
    const work = new Work(budgetMs);
    const solver = problem.solver(instance, work, new StageRunner(problem.parameters, seed));
    const start = solver.construct(work);
    solver.bound(start, work);
    const solution = solver.lift(solver.search(start, work).solution);
    const objective = objectiveOf(problem, example, solution);
    return objective === null ? null : { instance, solution, objective };
  } catch (error) {
    if (error instanceof EdgewiseError && error.kind === "unsolved") return null;
    throw error;
  }
}
