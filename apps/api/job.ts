import { type ColumnsRequest, parseRequest, readRequest } from "../../shared/columns/request/read.ts";
import { answerColumns } from "../../shared/columns/select.ts";
import { decodeText } from "../../shared/formats/decode.ts";
import type { Models } from "../../shared/nn/model.ts";
import type { ProblemName } from "../../shared/problems/index.ts";
import { MEDIA_TYPES, writeResult } from "../../shared/results/index.ts";
import type { Host } from "../../shared/solve/clock.ts";
import { type PreparedRequest, prepareRequest, resultOf } from "../../shared/solve/request.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { asRefusal, type ProblemDetails } from "./problem-details.ts";

/** A compute request, and below its result, as plain data that can pass between threads. */
export interface Job {
  task: ProblemName | "columns";
  /** The only view of its buffer: running the job uses it up. */
  body: Uint8Array;
  query: string;
}

export type JobResult = { text: string; mediaType: string } | { problem: ProblemDetails };

export function runJob(job: Job, models: Models, limits: Limits, host?: Host): JobResult {
  try {
    return answer(job, models, limits, host);
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    return { problem: refusal.problem };
  }
}

/** Each stage has a function of its own, so that the text is garbage once parsed, and the JSON once read. */
function answer(job: Job, models: Models, limits: Limits, host?: Host): JobResult {
  if (job.task === "columns") {
    return {
      text: JSON.stringify(answerColumns(readColumns(job, limits), models, limits)),
      mediaType: MEDIA_TYPES.json,
    };
  }
  const request = forgettingText(() => readSolve(job, models, limits, host));
  const { output = "json" } = request.options;
  return { text: writeResult(output, resultOf(request)), mediaType: MEDIA_TYPES[output] };
}

/** V8 keeps the subject of the last successful regular expression alive, and a reader's is the whole body. */
function forgettingText<Result>(read: () => Result): Result {
  try {
    return read();
  } finally {
    /^/.exec("");
  }
}

function readSolve({ task, body, query }: Job, models: Models, limits: Limits, host?: Host): PreparedRequest {
  const parameters = new URLSearchParams(query);
  return prepareRequest({
    problem: task,
    body: takeText(body, limits, parameters.get("encoding")),
    query: parameters,
    models,
    limits,
    host,
  });
}

function readColumns({ body, query }: Job, limits: Limits): ColumnsRequest {
  if (query !== "") {
    const detail = "/select-columns takes no query string. Put its options in the JSON body.";
    throw new EdgewiseError("invalid", "unknown-option", detail);
  }
  const json = forgettingText(() => parseRequest(takeText(body, limits), limits));
  return readRequest(json, limits);
}

/** Detaches the bytes, which frees them although the callers above still hold the job. */
function takeText(bytes: Uint8Array, { bodyBytes }: Limits, encoding?: string | null): string {
  const text = decodeText(bytes, encoding);
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  if (2 * text.length <= bodyBytes || !/[\u0100-\uffff]/.test(text)) return text;
  const detail = `The limit "bodyBytes" is ${bodyBytes}, and text that holds any character beyond Latin-1 takes two bytes for each of its ${text.length} characters. Send less, or raise the limit.`;
  throw new EdgewiseError("limit", "limit-exceeded", detail);
}
