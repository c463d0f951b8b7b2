import type { Hono } from "hono";
import { startNodeBackend } from "../../node/backend.ts";
import { loadModels } from "../../node/models.ts";
import { selectColumns as select } from "../../shared/columns/select.ts";
import type { Models } from "../../shared/nn/model.ts";
import { solveRequest } from "../../shared/solve/request.ts";
import { type Limits, NODE_LIMITS } from "../../shared/support/limits.ts";
import { buildApp } from "../api/app.ts";
import type { AppEnv, LogLine } from "../api/log.ts";
import { readAccess, readLimits } from "../api/settings.ts";
import type { Answer, Instance, ProblemName, SelectAnswer, SelectRequest, SolveOptions } from "./client.ts";

export { EdgewiseError } from "../../shared/support/errors.ts";
export * from "./node-client.ts";
export type { Limits, LogLine };

export interface Setup {
  /** A folder of models to add to the shipped ones. It is read once. */
  models?: string;
  limits?: Partial<Limits>;
}

export interface AppOptions extends Setup {
  /** Default: those of the API_KEYS environment variable. */
  keys?: string[];
  /** With no key, compute routes answer 401 unless this is set. */
  allowAnonymous?: boolean;
  corsOrigins?: string[];
  /** Default: one JSON line a request on standard output. */
  log?: (line: LogLine) => void;
}

/** As POST /solve/{problem}, on the calling thread. Rejects with an EdgewiseError for a fault in the input. */
export async function solve<Name extends ProblemName>(
  problem: Name,
  instance: Instance<Name>,
  options?: SolveOptions<Name>,
  setup: Setup = {},
): Promise<Answer<Name>> {
  return solveRequest({ problem, body: instance, options, ...(await prepare(setup)) }) as Answer<Name>;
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
  return buildApp({ ...(await prepare(options)), access: readAccess(variables, false), log: options.log });
}

/** By folder. Loaded once, since a model's tensors stay in wasm memory for good. */
const loading = new Map<string | undefined, Promise<Models>>();

async function prepare({ models: folder, limits }: Setup): Promise<{ models: Models; limits: Limits }> {
  const models = loading.get(folder) ?? loadModels(folder);
  loading.set(folder, models);
  models.catch(() => loading.delete(folder));
  await startNodeBackend();
  return { models: await models, limits: limits ? readLimits({ LIMITS: limits }, NODE_LIMITS) : NODE_LIMITS };
}
