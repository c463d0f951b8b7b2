/** A rival with no network: each stage runs briefly, and the one that gained most for its work gets the rest. */
import type { AnyProblem, Problem } from "../../../shared/problems/problem.ts";
import type { Schedule, SearchContext, SearchState } from "../../../shared/problems/stage.ts";
import type { Work } from "../../../shared/support/work.ts";

/** Any stage gains much on a rough start, so a first heat takes those gains away and a second is judged. */
const HEATS = 2;
const HEAT_SHARE = 0.12;

export function racing(problem: AnyProblem): AnyProblem {
  if ("base" in problem) return { ...problem, base: racing(problem.base) as Problem };
  return {
    ...problem,
    solver: (instance, work, context) =>
      problem.solver(instance, work, {
        random: context.random,
        parameters: context.parameters,
        run: (schedule, state, budget) => race(context, schedule, state, budget),
      }),
  };
}

function race<State extends SearchState>(
  context: SearchContext,
  schedule: Schedule<State, Record<string, number>>,
  state: State,
  work: Work,
): void {
  const stages = [...new Set(schedule.map(({ stage }) => stage))];
  // Reductions and bounds have a schedule of their own, in which no step takes all that is left.
  const isSearch =
    state.features &&
    stages.length > 1 &&
    schedule.some(({ share }) => share(context.parameters, state, work) >= 1);
  let leader: (typeof stages)[0] | undefined;
  for (let heat = 0; isSearch && heat < HEATS; heat++) {
    let bestRate = 0;
    for (const stage of stages) {
      const [{ value }, { usedMs }] = [state, work];
      context.run([{ stage, share: () => HEAT_SHARE / stages.length }], state, work);
      const rate = Math.abs(value - state.value) / (work.usedMs - usedMs);
      if (rate > bestRate) [leader, bestRate] = [stage, rate];
    }
  }
  if (leader) context.run([{ stage: leader, share: () => 1 }], state, work);
  // What the leader leaves, or a race with no winner, follows the fixed schedule.
  context.run(schedule, state, work);
}
