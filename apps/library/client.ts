/** A typed client for any runtime with `fetch`. It loads none of the solver. */
import type { SelectAnswer, SelectRequest } from "../../shared/columns/request/schemas.ts";
import type { ProblemName } from "../../shared/problems/index.ts";
import type { Output } from "../../shared/results/index.ts";
import type { Answer, SolveBody, SolveOptions } from "../../shared/solve/schemas.ts";
import type { ProblemDetails } from "../api/problem-details.ts";
import type { ModelList } from "../api/schemas.ts";

export type {
  Answer,
  ModelList,
  ProblemDetails,
  ProblemName,
  SelectAnswer,
  SelectRequest,
  SolveBody,
  SolveOptions,
};

/** A JSON body, or an instance file as text or bytes. */
export type Instance<Name extends ProblemName = ProblemName> = SolveBody<Name> | string | Uint8Array;

/** What a solve returns for each `output`. */
export interface Written<Name extends ProblemName> {
  json: Answer<Name>;
  csv: string;
  geojson: { type: "FeatureCollection"; features: object[] };
}

export interface ClientOptions {
  /** Where the service is, with the path that it is mounted on, if any. */
  url: string;
  key?: string;
  /** In place of the global one, say to add a timeout or to call a service binding. */
  fetch?: (url: string, init: RequestInit) => Response | Promise<Response>;
}

export interface Client {
  solve<Name extends ProblemName, Kind extends Output = "json">(
    problem: Name,
    instance: Instance<Name>,
    options?: SolveOptions<Name> & { output?: Kind },
  ): Promise<Written<Name>[Kind]>;
  selectColumns(request: SelectRequest): Promise<SelectAnswer>;
  models(): Promise<ModelList["models"]>;
}

/** An answer that is not a success. */
export class ServiceError extends Error {
  override readonly name: string = "ServiceError";
  readonly status: number;
  /** Null when something in front of the service answered. */
  readonly problem: ProblemDetails | null;

  constructor(status: number, problem: ProblemDetails | null) {
    super(problem?.detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.problem = problem;
  }
}

const CLOSED = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];

export function createClient({ url, key, fetch: send = fetch }: ClientOptions): Client {
  async function call<Result>(path: string, body?: string | Uint8Array): Promise<Result> {
    const ask = async (): Promise<Response> =>
      send(url.replace(/\/+$/, "") + path, {
        method: body === undefined ? "GET" : "POST",
        headers: key ? { Authorization: `Bearer ${key}` } : {},
        body: body as BodyInit | undefined,
      });
    // A kept connection may have closed during a long master solve. No route keeps state, so asking again is safe.
    const response = await ask().catch((error) =>
      CLOSED.includes(error?.cause?.code) ? ask() : Promise.reject(error),
    );
    if (response.ok)
      return response.headers.get("Content-Type")?.startsWith("text/csv")
        ? (response.text() as Result)
        : response.json();
    const text = await response.text();
    const ours = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    throw new ServiceError(response.status, ours ? JSON.parse(text) : null);
  }

  return {
    async solve(problem, instance, given) {
      const options = Object.entries(given ?? {}).filter(([, value]) => value != null);
      const lists = options.filter(([, value]) => Array.isArray(value));
      const rest = options.filter(([, value]) => !Array.isArray(value));
      const query = new URLSearchParams(
        rest.map(([name, value]) => [
          name,
          typeof value === "object" ? JSON.stringify(value) : String(value),
        ]),
      );
      return call(
        `/solve/${problem}?${query}`,
        bodyOf(instance, Object.fromEntries(lists), query.get("encoding")),
      );
    },
    selectColumns: async (request) => call("/select-columns", toJson(request)),
    models: async () => (await call<ModelList>("/models")).models,
  };
}

/** Options that are lists go in the body, since they may be too long for a URL. */
function bodyOf(instance: object | string, lists: object, encoding: string | null): string | Uint8Array {
  const isFile = typeof instance === "string" || instance instanceof Uint8Array;
  if (!isFile)
    return toJson(Array.isArray(instance) ? { text: toJson(instance), ...lists } : { ...instance, ...lists });
  if (Object.keys(lists).length === 0) return instance;
  const text =
    typeof instance === "string"
      ? instance
      : new TextDecoder(encoding ?? undefined, { fatal: true }).decode(instance);
  return toJson({ text, ...lists });
}

/** JSON would write NaN as null, which in a matrix means "no arc". */
function toJson(body: object): string {
  const json = JSON.stringify(body);
  if (!json.includes("null")) return json;
  return JSON.stringify(body, (key, value) => {
    if (Number.isNaN(value)) throw new RangeError(`The request holds NaN at "${key}".`);
    return value;
  });
}
