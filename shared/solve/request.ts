import { type Body, openBody } from "../formats/body.ts";
import type { ReadOptions } from "../formats/options.ts";
import type { ReadInstance } from "../formats/read-instance.ts";
import { invalid } from "../formats/reading.ts";
import type { Models } from "../nn/model.ts";
import { idsOf } from "../problems/common/contracts.ts";
import { baseOf, type ProblemName, problemNamed } from "../problems/index.ts";
import type { AnyProblem } from "../problems/problem.ts";
import { type Result, requireWritable } from "../results/index.ts";
import { enforceLimit, type Limits, NODE_LIMITS } from "../support/limits.ts";
import type { Host } from "./clock.ts";
import { type Chosen, chooseModels } from "./models.ts";
import { type CommonOptions, optionsOf, resolveOptions } from "./options.ts";
import { type Outcome, runPipeline } from "./pipeline.ts";
import type { Query } from "./query.ts";
import type { Answer, CommonAnswer } from "./schemas.ts";
import type { SearchSettings } from "./stages.ts";

export interface SolveRequest {
  problem: string;
  body: Body;
  query?: Query;
  options?: object;
  models: Models;
  limits: Limits;
  host?: Host;
}

/** A request that has been read and checked. It no longer refers to the body's text. */
export interface PreparedRequest {
  problem: AnyProblem;
  instance: ReadInstance;
  options: CommonOptions;
  models: Chosen;
  limits: Limits;
  host?: Host;
}

/** From a body and its options to the answer, in the caller's own ids. */
export function solveRequest(request: SolveRequest): Answer<ProblemName> {
  return resultOf(prepareRequest(request)).answer;
}

export function resultOf(request: PreparedRequest): Result<Answer<ProblemName>> {
  const { problem, instance } = request;
  const outcome = runRequest(request);
  return { problem, instance, solution: outcome.solution, answer: answerOf(request, outcome) };
}

export function prepareRequest(request: SolveRequest): PreparedRequest {
  const { query = {}, options: direct = {}, models, limits, host } = request;
  const problem = problemNamed(request.problem);
  const body = openBody(request.body, limits, {
    encoding:
      (direct as ReadOptions).encoding ?? new URLSearchParams(query as URLSearchParams).get("encoding"),
    optionNames: Object.keys(optionsOf(problem)),
  });
  const options = resolveOptions(problem, { body: body.options, query, direct });
  if (options.timeLimitMs !== undefined && !host) {
    throw invalid(
      "invalid-option",
      'A Worker has no running clock, so it cannot keep "timeLimitMs". Use "budgetMs".',
    );
  }
  enforceLimit(limits, "budgetMs", Math.max(options.budgetMs ?? 0, options.timeLimitMs ?? 0));
  const chosen = chooseModels(baseOf(problem).name, options.model, models);
  const { output = "json" } = options;
  const instance = problem.contract.read(body, { ...options, keepColumns: output !== "json" }, limits);
  requireWritable(output, instance);
  return { problem, instance, options, models: chosen, limits, host };
}

/** The instance alone, for callers that do not solve it. The options given here override the body's own. */
export function readInstance(
  problem: string,
  body: Body,
  { limits = NODE_LIMITS, ...options }: { limits?: Limits } & object = {},
): ReadInstance {
  const named = problemNamed(problem);
  const { encoding } = options as ReadOptions;
  const opened = openBody(body, limits, { encoding, optionNames: Object.keys(optionsOf(named)) });
  return named.contract.read(opened, { ...opened.options, ...options }, limits);
}

export function runRequest(request: PreparedRequest, settings?: SearchSettings): Outcome {
  const { problem, instance, options, models, limits, host } = request;
  const { method = "best", seed = 0, budgetMs, timeLimitMs, trace } = options;
  const initial = options.initial && problem.contract.readSolution(options.initial, instance);
  return runPipeline(problem, instance, {
    method,
    budgetMs,
    seed,
    initial,
    model: models.policy,
    policyNamed: options.model !== undefined && options.model === models.policy?.name,
    strategy: models.strategy,
    limits,
    trace,
    timeLimitMs,
    host,
    ...settings,
  });
}

function answerOf({ problem, instance, options }: PreparedRequest, outcome: Outcome): Answer<ProblemName> {
  const { seed = 0, details = false } = options;
  const common: CommonAnswer = {
    objective: outcome.objective,
    bound: outcome.bound,
    gap: outcome.gap,
    optimal: outcome.optimal,
    startedFrom: outcome.startedFrom,
    model: outcome.model && { name: outcome.model.name, sha256: outcome.model.sha256 },
    seed,
    usedMs: roundedMs(outcome.usedMs),
    read: instance.read,
    ...(outcome.trace && { trace: idsOf(outcome.trace, instance) }),
    ...(details && {
      stages: outcome.stages.map((stage) => ({ ...stage, usedMs: roundedMs(stage.usedMs) })),
    }),
  };
  const own = problem.contract.present(outcome.solution, instance, details);
  return { problem: problem.name, ...own, ...common } as Answer<ProblemName>;
}

function roundedMs(ms: number): number {
  return Math.round(ms * 1e4) / 1e4;
}
