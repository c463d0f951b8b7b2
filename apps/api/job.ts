import { selectColumns } from "../../shared/columns/select.ts";
import { parseJson } from "../../shared/formats/json-text.ts";
import type { Models } from "../../shared/nn/model.ts";
import type { ProblemName } from "../../shared/problems/index.ts";
import { solveRequest } from "../../shared/solve/request.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { asRefusal, type ProblemDetails } from "./problem-details.ts";

/** A compute request, and below its result, as plain data that can pass between threads. */
export interface Job {
  task: ProblemName | "columns";
  body: Uint8Array;
  query: string;
}

export type JobResult = { json: string } | { problem: ProblemDetails };

export function runJob(job: Job, models: Models, limits: Limits): JobResult {
  try {
    return { json: JSON.stringify(answer(job, models, limits)) };
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    return { problem: refusal.problem };
  }
}

function answer({ task, body, query: search }: Job, models: Models, limits: Limits): object {
  const query = new URLSearchParams(search);
  if (task !== "columns") return solveRequest({ problem: task, body, query, models, limits });
  if (query.size > 0) {
    const detail = "/select-columns takes no query string. Put its options in the JSON body.";
    throw new EdgewiseError("invalid", "unknown-option", detail);
  }
  return selectColumns(parseJson(new TextDecoder().decode(body), limits), models, limits);
}
