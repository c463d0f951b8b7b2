import type { AnyProblem, Input, Solution, Translation } from "../problems/problem.ts";
import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit } from "../support/limits.ts";
import { type Attempt, type AttemptOptions, attempt } from "./attempt.ts";
import type { Progress } from "./clock.ts";

/** How far, relatively, a proven optimum may lie from a checked objective that is not a whole number. */
const AGREEMENT = 1e-9;

export interface Outcome extends Omit<Attempt, "proof"> {
  objective: number;
  shortfall: number;
  gap: number | null;
  optimal: boolean;
}

interface Checked {
  solution: unknown;
  objective: number;
  shortfall?: number;
}

/** Solves an instance by the chosen method, and checks the answer against the caller's own numbers. */
export function runPipeline(problem: AnyProblem, input: Input, options: AttemptOptions): Outcome {
  if (options.budgetMs !== undefined) enforceLimit(options.limits, "budgetMs", options.budgetMs);
  const initial = options.initial === undefined ? undefined : checkInitial(problem, input, options.initial);
  const { proof, ...found } =
    "base" in problem ? attemptTranslated(problem, input, options) : attempt(problem, input, options);
  const { solution, objective, shortfall = 0 } = verify(problem, input, found.solution, initial);
  const startedFrom = solution === initial?.solution ? "initial" : found.startedFrom;
  const proven = proof !== null && agrees(proof.optimum ?? objective, objective);
  const optimal = proven || (found.bound !== null && !shortfall && isAsGood(problem, objective, found.bound));
  const bound = optimal ? objective : found.bound;
  return {
    ...found,
    solution,
    objective,
    shortfall,
    bound,
    gap: gapOf(objective, bound),
    optimal,
    startedFrom,
  };
}

function attemptTranslated(problem: Translation, given: Input, options: AttemptOptions): Attempt {
  const { host, timeLimitMs } = options;
  const startedAt = host?.now() ?? 0;
  const { input, toBase, fromBase, valueFrom, picksFrom } = problem.translate(given, options.limits);
  const ownValue = (base: number | null): number | null => (base === null ? null : valueFrom(base));
  const onProgress = ({ fraction, objective, bound }: Progress): void =>
    host?.onProgress?.({ fraction, objective: ownValue(objective), bound: ownValue(bound) });
  const ownGain = (gain: number): number => Math.abs(valueFrom(gain) - valueFrom(0));
  const initial = options.initial && toBase(options.initial as Solution);
  const { solution, bound, proof, stages, ...rest } = attempt(problem.base, input, {
    ...options,
    initial,
    host: host?.onProgress ? { ...host, onProgress } : host,
    timeLimitMs: timeLimitMs && timeLimitMs - ((host?.now() ?? 0) - startedAt),
  });
  return {
    ...rest,
    solution: fromBase(solution as Solution),
    stages: stages.map((stage) => ({
      ...stage,
      gain: ownGain(stage.gain),
      boundGain: ownGain(stage.boundGain),
    })),
    ...(rest.trace && picksFrom && { trace: picksFrom(rest.trace) }),
    bound: ownValue(bound),
    proof: proof?.optimum === undefined ? proof : { optimum: valueFrom(proof.optimum) },
  };
}

/** A solver may round the weights, and its proof is then worth only what its sum is. */
function agrees(optimum: number, objective: number): boolean {
  const difference = Math.abs(optimum - objective);
  return difference <= AGREEMENT * Math.abs(objective) && (difference < 1 || !Number.isInteger(objective));
}

function checkInitial(problem: AnyProblem, input: Input, solution: unknown): Checked {
  const verdict = problem.check(input, solution);
  if ("objective" in verdict) return { solution, ...verdict };
  throw new EdgewiseError(
    "invalid",
    "invalid-initial",
    `"initial" is not a solution of this instance: ${verdict.fault}. Send an earlier answer's "solution", or leave it out.`,
    { pointer: "/initial" },
  );
}

/** Checks our own solution, and falls back on the caller's if that one is better. */
function verify(problem: AnyProblem, input: Input, solution: unknown, initial?: Checked): Checked {
  const verdict = problem.check(input, solution);
  if ("objective" in verdict) {
    const own = { solution, ...verdict };
    if (!initial) return own;
    const lead = (initial.shortfall ?? 0) - (own.shortfall ?? 0);
    return lead > 0 || (lead === 0 && isAsGood(problem, own.objective, initial.objective)) ? own : initial;
  }
  if (!verdict.unfound) throw new Error(`The ${problem.name} solver's answer is wrong: ${verdict.fault}`);
  if (initial) return initial;
  throw new EdgewiseError(
    "unsolved",
    "no-solution-found",
    `No solution was found, though one may exist. In the best attempt, ${verdict.fault}. Raise "budgetMs" with the method "best", or send a solution as "initial".`,
  );
}

function isAsGood({ sense }: AnyProblem, value: number, other: number): boolean {
  return sense === "min" ? value <= other : value >= other;
}

function gapOf(objective: number, bound: number | null): number | null {
  if (bound === objective) return 0;
  return bound === null || objective === 0 ? null : Math.abs((objective - bound) / objective);
}
