import { type Body, openBody } from "../formats/body.ts";
import type { Id } from "../formats/ids.ts";
import { needsOf } from "../formats/needs.ts";
import { type ReadInstance, readOpenBody } from "../formats/read-instance.ts";
import { invalid, quote } from "../formats/reading.ts";
import type { Model, Models } from "../nn/model.ts";
import { PROBLEMS, type ProblemName } from "../problems/index.ts";
import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { type Query, resolveOptions, type SolveOptions } from "./options.ts";
import { runPipeline } from "./pipeline.ts";
import type { Answer } from "./schemas.ts";

export interface SolveRequest {
  problem: string;
  body: Body;
  query?: Query;
  options?: SolveOptions;
  models: Models;
  limits: Limits;
}

/** A request that has been read and checked. It no longer refers to the body's text. */
export interface PreparedRequest {
  problem: ProblemName;
  instance: ReadInstance;
  options: SolveOptions;
  model: Model | null;
  limits: Limits;
}

/** From a body and its options to the answer, in the caller's own ids. */
export function solveRequest(request: SolveRequest): Answer {
  return answerRequest(prepareRequest(request));
}

export function prepareRequest(request: SolveRequest): PreparedRequest {
  const { problem, query = {}, options: direct = {}, models, limits } = request;
  const needs = needsOf(problem);
  const body = openBody(request.body, limits);
  const options = resolveOptions(needs, { body: body.options, query, direct });
  enforceLimit(limits, "budgetMs", options.budgetMs ?? 0);
  const model = chooseModel(problem, options.model, models);
  const instance = readOpenBody(needs, body, options, limits);
  return { problem: problem as ProblemName, instance, options, model, limits };
}

export function answerRequest({ problem, instance, options, model, limits }: PreparedRequest): Answer {
  const { method = "best", seed = 0, budgetMs, trace } = options;
  const initial = options.initial && indexInitial(options.initial, instance);
  const outcome = runPipeline(PROBLEMS[problem], instance, {
    method,
    budgetMs,
    seed,
    initial,
    model,
    limits,
    trace,
  });
  const toIds = (indices: Int32Array): Id[] => Array.from(indices, (index) => instance.ids.at(index));
  return {
    problem,
    solution: toIds(outcome.solution),
    objective: outcome.objective,
    bound: outcome.bound,
    gap: outcome.gap,
    optimal: outcome.optimal,
    startedFrom: outcome.startedFrom,
    model: outcome.model && { name: outcome.model.name, sha256: outcome.model.sha256 },
    seed,
    usedMs: Math.round(outcome.usedMs * 1e4) / 1e4,
    ...(outcome.trace && { trace: toIds(outcome.trace) }),
  };
}

function chooseModel(problem: string, name: string | undefined, models: Models): Model | null {
  const model = models.get(name ?? problem);
  if (model?.problem === problem) return model;
  if (name === undefined) return null;
  const fitting = [...models.values()]
    .filter((other) => other.problem === problem)
    .map((other) => other.name);
  const advice = fitting.length > 0 ? `Use ${fitting.join(" or ")}.` : `None is loaded for ${problem}.`;
  if (model)
    throw invalid("wrong-model", `The model "${name}" is for ${model.problem}, not ${problem}. ${advice}`);
  throw new EdgewiseError("unknown", "unknown-model", `There is no model ${quote(name)}. ${advice}`);
}

function indexInitial(initial: Id[], { ids }: ReadInstance): Int32Array {
  return Int32Array.from(initial, (id, position) => {
    const index = ids.indexOf(id);
    if (index >= 0) return index;
    throw invalid("unknown-id", `"initial" holds ${quote(id)}, which is not an id of this instance.`, {
      pointer: `/initial/${position}`,
    });
  });
}
