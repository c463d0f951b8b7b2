import type { Hono } from "hono";
import { NODE_HOST, runWatched } from "../../node/watched.ts";
import { selectColumns as select } from "../../shared/columns/select.ts";
import type { Output } from "../../shared/results/index.ts";
import type { Progress, Watch } from "../../shared/solve/clock.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { buildApp } from "../api/app.ts";
import type { AppEnv, LogLine } from "../api/log.ts";
import { readAccess } from "../api/settings.ts";
import type { Instance, ProblemName, SelectAnswer, SelectRequest, SolveOptions, Written } from "./client.ts";
import { prepare, solveHere } from "./local.ts";
import type { Setup } from "./setup.ts";

export { EdgewiseError } from "../../shared/support/errors.ts";
export * from "./node-client.ts";
export type { Limits, LogLine, Progress, Setup };

export interface AppOptions extends Setup {
  /** Default: those of the API_KEYS environment variable. */
  keys?: string[];
  /** With no key, compute routes answer 401 unless this is set. */
  allowAnonymous?: boolean;
  corsOrigins?: string[];
  /** Default: one JSON line a request on standard output. */
  log?: (line: LogLine) => void;
}

/**
 * As POST /solve/{problem}. Rejects with an EdgewiseError for a fault in the input. It solves on the
 * calling thread, or with `onProgress` or `signal` on another.
 */
export async function solve<Name extends ProblemName, Kind extends Output = "json">(
  problem: Name,
  instance: Instance<Name>,
  options?: SolveOptions<Name> & { output?: Kind } & Watch,
  setup: Setup = {},
): Promise<Written<Name>[Kind]> {
  const { onProgress, signal, ...rest }: Watch = options ?? {};
  const call = { problem, body: instance, options: rest, setup };
  if (!onProgress && !signal) return solveHere(call, NODE_HOST) as Promise<Written<Name>[Kind]>;
  signal?.throwIfAborted();
  const thread = (await import("../../node/pool.ts")).threadPool(import.meta.url, "library-thread", 1);
  return runWatched<Written<Name>[Kind]>(thread, call, { onProgress, signal }).finally(() =>
    thread.destroy(),
  );
}

/** As POST /select-columns. */
export async function selectColumns(request: SelectRequest, setup: Setup = {}): Promise<SelectAnswer> {
  const { models, limits } = await prepare(setup);
  return select(request, models, limits);
}

/** The HTTP API, for `yours.route("/path", app)`. It solves on the calling thread. */
export async function createApp(options: AppOptions = {}): Promise<Hono<AppEnv>> {
  const { API_KEYS, ALLOW_ANONYMOUS, CORS_ORIGINS } = process.env;
  const variables = {
    API_KEYS: options.keys ?? API_KEYS,
    ALLOW_ANONYMOUS: options.allowAnonymous ?? ALLOW_ANONYMOUS,
    CORS_ORIGINS: options.corsOrigins ?? CORS_ORIGINS,
  };
  return buildApp({
    ...(await prepare(options)),
    access: readAccess(variables, false),
    log: options.log,
    host: NODE_HOST,
  });
}
