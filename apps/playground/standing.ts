/** How answers to one instance compare. */
import { PROBLEMS } from "../../shared/problems/index.ts";
import type { Answer, ProblemName } from "../library/client.ts";

type AnyAnswer = Answer<ProblemName>;

/** The same tour, summed from another city, can differ by this share. */
const ROUNDING = 1e-12;

/** The required stops that a fleet leaves out. They count before its cost. */
export function shortfallOf(answer: AnyAnswer): number {
  return "unserved" in answer ? answer.unserved.filter(({ reason }) => reason !== "optional").length : 0;
}

/** Negative if the first is the better one, and 0 for a tie. */
export function compareAnswers(first: AnyAnswer, second: AnyAnswer): number {
  const behind = signOf(first) * (first.objective - second.objective);
  const isTie = Math.abs(behind) <= ROUNDING * Math.abs(first.objective);
  return shortfallOf(first) - shortfallOf(second) || (isTie ? 0 : behind);
}

/** A bound holds for the instance, whichever search proved it. */
export function withBestBound(answer: AnyAnswer, { bound }: AnyAnswer): AnyAnswer {
  const sign = signOf(answer);
  if (bound === null || answer.optimal || (answer.bound !== null && sign * (bound - answer.bound) <= 0))
    return answer;
  const { objective } = answer;
  if (sign * (objective - bound) <= 0) return { ...answer, bound: objective, gap: 0, optimal: true };
  return { ...answer, bound, gap: objective === 0 ? null : Math.abs((objective - bound) / objective) };
}

function signOf({ problem }: AnyAnswer): number {
  return PROBLEMS[problem].sense === "min" ? 1 : -1;
}
