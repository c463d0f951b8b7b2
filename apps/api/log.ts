import type { MiddlewareHandler } from "hono";
import type { RequestIdVariables } from "hono/request-id";
import { asRefusal } from "./problem-details.ts";

export interface AppEnv {
  Variables: RequestIdVariables & { route?: string; key?: number; bytes?: number };
}

/** Nothing here comes from a body, a query or a key. */
export interface LogLine {
  time: string;
  requestId: string;
  method: string;
  /** Absent for a path that is not ours. */
  route?: string;
  status: number;
  /** A deployed Worker's clock leaves out computing time. */
  ms: number;
  bytes?: number;
  /** The key's position in API_KEYS. */
  key?: number;
  code?: string;
  /** Where a bug struck. Its message is left out, because it may quote the instance. */
  stack?: string[];
}

export function printLine(line: LogLine): void {
  console.log(JSON.stringify(line));
}

export function logRequests(log: (line: LogLine) => void): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    const start = performance.now();
    await next();
    log({
      time: new Date().toISOString(),
      requestId: c.get("requestId"),
      method: c.req.method,
      route: c.get("route"),
      status: c.res.status,
      ms: Math.round((performance.now() - start) * 10) / 10,
      bytes: c.get("bytes"),
      key: c.get("key"),
      ...(c.error && describe(c.error)),
    });
  };
}

function describe(error: Error): Pick<LogLine, "code" | "stack"> {
  const refusal = asRefusal(error);
  if (refusal) return { code: refusal.problem.code };
  const frames = (error.stack ?? "").replace(error.message, "").match(/(?<=^ +at ).+/gm) ?? [];
  return { code: "internal", stack: [error.name, ...frames] };
}
