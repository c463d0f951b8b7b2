import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { loadModels } from "../../node/models.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { isLoopback } from "../api/access.ts";
import { buildApp } from "../api/app.ts";
import { readAccess, readLimits, type Variables } from "../api/settings.ts";
import { type PoolOptions, SolverPool } from "./solver-pool.ts";

const PAGES = join(
  dirname(createRequire(import.meta.url).resolve("edgewise/package.json")),
  "dist/playground",
);

/** Longer than a load balancer's usual minute, and than a solver's pause between two iterations. */
const KEEP_ALIVE_MS = 75_000;

export interface ServerOptions extends PoolOptions {
  host: string;
  port: number;
  /** A folder of models to add to the shipped ones. */
  models?: string;
  /** How long a drain waits before it closes the connections that are left. */
  drainSeconds: number;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, and resolves once those under way are answered or the deadline has passed. */
  drain(): Promise<void>;
}

export async function startServer(options: ServerOptions, variables: Variables): Promise<RunningServer> {
  const access = readAccess(variables, isLoopback(options.host));
  if (access.keys.length === 0 && access.keyless === "nobody") {
    const detail = `Other machines can reach ${options.host}. Set API_KEYS in the environment, or pass --allow-anonymous.`;
    throw new EdgewiseError("invalid", "no-keys-set", detail);
  }
  const limits = readLimits(variables, NODE_LIMITS);
  const models = await loadModels(options.models);
  const pool = new SolverPool(models, limits, options);
  const app = buildApp({ models, limits, access, pool });
  if (existsSync(PAGES)) {
    // The page's links are relative, so it works only at the address without the slash.
    app.get("/docs/", (c) => c.redirect("../docs", 307));
    app.get("/docs", serveStatic({ root: PAGES, path: "docs.html" })).get("*", serveStatic({ root: PAGES }));
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
  server.on("request", (_request, response: ServerResponse) => {
    // `close` ends only the connections that are idle at that moment.
    response.on("close", () => server.listening || server.closeIdleConnections());
  });
  await pool.ready();
  await once(server.listen(options.port, options.host), "listening");
  const { address, family, port } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}`,
    async drain() {
      const deadline = setTimeout(() => server.closeAllConnections(), 1000 * options.drainSeconds);
      await once(server.close(), "close");
      clearTimeout(deadline);
      await pool.close();
    },
  };
}
