import { EdgewiseError, type FaultKind } from "../../shared/support/errors.ts";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  408: "Request Timeout",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
};

type Status = keyof typeof TITLES;

/** An error as RFC 9457 words it. */
export interface ProblemDetails {
  status: Status;
  title: string;
  code: string;
  detail: string;
  pointer?: string;
  line?: number;
}

const STATUS_OF: Record<FaultKind, Status> = { invalid: 400, unknown: 404, limit: 413, unsolved: 422 };

/** A request that the service turns down, with the headers that its status calls for. */
export class Refusal extends Error {
  readonly problem: ProblemDetails;
  readonly headers: Record<string, string>;

  constructor(problem: Omit<ProblemDetails, "title">, headers: Record<string, string> = {}) {
    super(problem.detail);
    this.problem = { title: TITLES[problem.status], ...problem };
    this.headers = headers;
  }
}

export function overloaded(detail: string): Refusal {
  return new Refusal({ status: 503, code: "overloaded", detail }, { "Retry-After": "1" });
}

/** Null for a bug of ours. */
export function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  if (!(error instanceof EdgewiseError)) return null;
  return new Refusal({
    status: STATUS_OF[error.kind],
    code: error.code,
    detail: error.message,
    ...error.place,
  });
}
