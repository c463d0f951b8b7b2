import { type Context, Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { requestId } from "hono/request-id";
import type { Models } from "../../shared/nn/model.ts";
import { PROBLEM_NAMES } from "../../shared/problems/index.ts";
import type { Host } from "../../shared/solve/clock.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { type Access, guardCompute, guardHost, type RateLimiter } from "./access.ts";
import { Intake } from "./intake.ts";
import { type Job, type JobResult, runJob } from "./job.ts";
import { type AppEnv, type LogLine, logRequests, printLine } from "./log.ts";
import { openApiDocument } from "./openapi.ts";
import { asRefusal, Refusal } from "./problem-details.ts";
import type { ModelList } from "./schemas.ts";

export interface Service {
  /** The tfjs backend must be running wherever jobs run. */
  models: Models;
  limits: Limits;
  access: Access;
  rateLimiter?: RateLimiter;
  log?: (line: LogLine) => void;
  /** The clock, where jobs run on this thread and it has one. */
  host?: Host;
  /** Runs jobs off this thread. */
  pool?: { size: number; run(job: Job, signal: AbortSignal): Promise<JobResult> };
}

export function buildApp(service: Service): Hono<AppEnv> {
  const { models, limits, access, pool } = service;
  const app = new Hono<AppEnv>().onError(answerError).notFound(unknownRoute);
  app.use(requestId(), logRequests(service.log ?? printLine));
  if (access.keys.length === 0 && access.keyless === "loopback") app.use(guardHost);
  if (access.origins.length > 0) app.use(allowOrigins(access.origins));

  const get = (path: string, answer: (c: Context) => object) =>
    app.all(path, only("GET", path), (c) => c.json(answer(c)));
  get("/health", () => ({ status: "ok" }));
  get("/models", () => listModels(models));
  get("/openapi.json", (c) => openApiDocument(c.req.path.replace(/\/openapi\.json$/, "") || "/"));

  const guard = guardCompute(access, service.rateLimiter);
  const intake = new Intake(limits, pool ? 2 * pool.size : 1);
  const compute = (path: string, task: Job["task"]) =>
    app.all(path, only("POST", path), guard, (c) =>
      intake.withBody(c.req.raw, async (body) => {
        c.set("bytes", body.length);
        const job = { task, body, query: new URL(c.req.url).search };
        const result = pool
          ? await pool.run(job, c.req.raw.signal)
          : runJob(job, models, limits, service.host);
        if ("problem" in result) throw new Refusal(result.problem);
        return c.body(result.text, 200, {
          "Content-Type": result.mediaType,
          "X-Content-Type-Options": "nosniff",
        });
      }),
    );
  compute("/select-columns", "columns");
  for (const name of PROBLEM_NAMES) compute(`/solve/${name}`, name);
  app.all("/solve/:other", () => {
    const detail = `There is no such problem. Use one of ${PROBLEM_NAMES.join(", ")}.`;
    throw new Refusal({ status: 404, code: "unknown-problem", detail });
  });
  return app;
}

function listModels(models: Models): ModelList {
  return {
    models: Array.from(models.values(), ({ name, problem, sha256, bytes, architecture, card }) => ({
      name,
      problem,
      sha256,
      bytes,
      architecture,
      ...card,
    })),
  };
}

function only(method: "GET" | "POST", route: string): MiddlewareHandler<AppEnv> {
  const allowed = method === "GET" ? ["GET", "HEAD"] : ["POST"];
  return (c, next) => {
    c.set("route", route);
    if (allowed.includes(c.req.method)) return next();
    const detail = `Call ${route} with ${method}.`;
    throw new Refusal({ status: 405, code: "wrong-method", detail }, { Allow: allowed.join(", ") });
  };
}

function allowOrigins(origins: string[]): MiddlewareHandler {
  return cors({
    origin: origins.includes("*") ? "*" : origins,
    allowMethods: ["GET", "POST"],
    exposeHeaders: ["Retry-After", "X-Request-Id"],
    maxAge: 3600,
  });
}

function unknownRoute(c: Context<AppEnv>): Response {
  const detail = "There is no such route. /openapi.json lists those that exist.";
  // Thrown from here, it would skip the middleware and so the log.
  c.error = new Refusal({ status: 404, code: "unknown-route", detail });
  return answerError(c.error, c);
}

function answerError(error: Error, c: Context<AppEnv>): Response {
  const detail = `The service failed. Its log has more under the request id ${c.get("requestId")}.`;
  const { problem, headers } = asRefusal(error) ?? new Refusal({ status: 500, code: "internal", detail });
  return c.json(problem, problem.status, { ...headers, "Content-Type": "application/problem+json" });
}
