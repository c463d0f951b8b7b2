import type { Context, MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import type { AppEnv } from "./log.ts";
import { Refusal } from "./problem-details.ts";

/** Who may call the compute routes. */
export interface Access {
  /** When there is one, every caller needs one. */
  keys: string[];
  /** Who gets in while no key is set. Say `loopback` only of a server that listens on loopback alone. */
  keyless: "nobody" | "loopback" | "anyone";
  /** Web origins whose pages may call, or "*". */
  origins: string[];
}

/** Cloudflare's rate limiting binding. */
export interface RateLimiter {
  limit(options: { key: string }): Promise<{ success: boolean }>;
}

export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|::1|\[::1\])$/.test(hostname);
}

/** A foreign page can reach a loopback server by pointing its own DNS name at it, but keeps that name. */
export const guardHost: MiddlewareHandler = (c, next) => {
  if (isLoopback(new URL(c.req.url).hostname)) return next();
  const detail =
    "Without a key this server answers only to localhost. Set API_KEYS to use another host name.";
  throw new Refusal({ status: 403, code: "foreign-host", detail });
};

export function guardCompute(access: Access, rateLimiter?: RateLimiter): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    if (access.keys.length > 0) c.set("key", await identify(c, access.keys));
    else admitKeyless(c, access);
    const key = String(c.get("key") ?? c.req.header("CF-Connecting-IP"));
    if (rateLimiter && !(await rateLimiter.limit({ key })).success) {
      const detail = "Too many requests. Wait, or raise the rate limit in wrangler.toml.";
      throw new Refusal({ status: 429, code: "rate-limited", detail }, { "Retry-After": "60" });
    }
    await next();
  };
}

/** The 1-based position of the caller's key, which stands for it in logs and rate counters. */
async function identify(c: Context, keys: string[]): Promise<number> {
  const offered = /^Bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
  if (!offered) throw unauthorized("key-required", 'Send a key in the header "Authorization: Bearer <key>".');
  const matches = await Promise.all(keys.map((key) => timingSafeEqual(key, offered)));
  if (!matches.includes(true)) throw unauthorized("key-invalid", "This key is not one of API_KEYS.");
  return matches.indexOf(true) + 1;
}

function admitKeyless(c: Context, { keyless, origins }: Access): void {
  if (keyless === "nobody") {
    throw unauthorized(
      "no-keys-set",
      'This service has no key yet. Set API_KEYS ("npx wrangler secret put API_KEYS" for a Worker), or set ALLOW_ANONYMOUS to true.',
    );
  }
  // CORS only hides the answer: a form's POST would still be computed.
  const origin = c.req.header("Origin");
  if (origin === undefined || origins.includes(origin) || origins.includes("*")) return;
  // The second test holds behind a proxy that changes the host or the scheme.
  if (origin === new URL(c.req.url).origin || c.req.header("Sec-Fetch-Site") === "same-origin") return;
  const detail = "Pages of another origin may not call this server. Add the origin to CORS_ORIGINS.";
  throw new Refusal({ status: 403, code: "foreign-origin", detail });
}

function unauthorized(code: string, detail: string): Refusal {
  return new Refusal({ status: 401, code, detail }, { "WWW-Authenticate": "Bearer" });
}
