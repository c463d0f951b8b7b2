import { buildApp } from "../../../apps/api/app.ts";
import { readAccess, readLimits } from "../../../apps/api/settings.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";

export const PATH_GRAPH = '{"edges": [["left", "middle"], ["middle", "right"]]}';

/** The app without models, set up from variables as a Worker is. */
export function service(variables = {}, { onLoopback = true, ...parts } = {}) {
  const lines = [];
  const app = buildApp({
    models: new Map(),
    access: readAccess(variables, onLoopback),
    limits: readLimits(variables, WORKER_LIMITS),
    log: (line) => lines.push(line),
    ...parts,
  });
  const post = (body = PATH_GRAPH, headers = {}, path = "/solve/mvc") =>
    app.request(path, { method: "POST", body, headers, duplex: "half" });
  return { app, lines, post };
}

export async function outcome(pending) {
  const response = await pending;
  return response.ok ? response.status : `${response.status} ${(await response.json()).code}`;
}
