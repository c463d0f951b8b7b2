import { env } from "cloudflare:workers";
import { modelFiles } from "edgewise:models";
import simd from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm";
import type { ExecutionContext } from "hono";
import { startBackend } from "../../shared/nn/backend.ts";
import type { Model } from "../../shared/nn/model.ts";
import { loadModel } from "../../shared/solve/models.ts";
import { WORKER_LIMITS } from "../../shared/support/limits.ts";
import type { RateLimiter } from "../api/access.ts";
import { buildApp } from "../api/app.ts";
import { readAccess, readLimits, type Variables } from "../api/settings.ts";
import { warmUp } from "./warm-up.ts";

interface Bindings extends Variables {
  RATE_LIMITER?: RateLimiter;
  /** Set by `npm start`. */
  ON_LOOPBACK?: string;
}

// Start-up has a CPU allowance of its own, so no request pays for this, and a bad setting fails the deploy.
await startBackend(simd);
const models = new Map<string, Model>();
for (const [name, bytes] of modelFiles) models.set(name, await loadModel(name, new Uint8Array(bytes)));

warmUp(models, readLimits(env as Bindings, WORKER_LIMITS));
let current = serviceFor(env as Bindings);

function settingsOf({ API_KEYS, ALLOW_ANONYMOUS, CORS_ORIGINS, LIMITS }: Bindings): string {
  return JSON.stringify([API_KEYS, ALLOW_ANONYMOUS, CORS_ORIGINS, LIMITS]);
}

function serviceFor(bindings: Bindings): { settings: string; app: ReturnType<typeof buildApp> } {
  const access = readAccess(bindings, bindings.ON_LOOPBACK === "true");
  const alone = bindings.ON_LOOPBACK === "true" && access.keys.length === 0;
  const limits = readLimits(bindings, WORKER_LIMITS);
  const app = buildApp({ models, access, limits, rateLimiter: alone ? undefined : bindings.RATE_LIMITER });
  return { settings: settingsOf(bindings), app };
}

export default {
  fetch(request: Request, bindings: Bindings, context: ExecutionContext): Promise<Response> {
    // An isolate may outlive a change of secret, and a revoked key must stop working at once.
    if (settingsOf(bindings) !== current.settings) current = serviceFor(bindings);
    const response = Promise.resolve(current.app.fetch(request));
    // Lets a request whose caller hung up run on, to give back its room and write its log line.
    context.waitUntil(response);
    return response;
  },
};
