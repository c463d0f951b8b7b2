import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

// node:http costs the client a fraction of what fetch does, which matters for sub-millisecond answers.
const agent = new Agent({ keepAlive: true, timeout: 2000 });
/** Larger bodies get their own connection: workerd, busy for seconds, drops a reused one as idle. */
const REUSE_BYTES = 2_000_000;
let lastSent = 0;

export type Body = string | Uint8Array | object;
export type Query = Record<string, string | number>;

export interface Reply {
  status: number;
  text: string;
  /** From the first byte sent to the last byte received. */
  ms: number;
}

/** Text and bytes go as they are, anything else as JSON. */
export async function send(url: string, body: Body, query: Query = {}): Promise<Reply> {
  const payload = typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
  const target = new URL(url);
  for (const [name, value] of Object.entries(query)) target.searchParams.set(name, String(value));
  // While this process was busy the server may have closed idle connections: let the agent hear of it.
  if (performance.now() - lastSent > 1000) await setTimeout(5);
  lastSent = performance.now();
  return new Promise((resolve, reject) => {
    const start = performance.now();
    request(target, { method: "POST", agent: payload.length > REUSE_BYTES ? false : agent }, (response) => {
      text(response).then(
        (text) => resolve({ status: response.statusCode ?? 0, text, ms: performance.now() - start }),
        reject,
      );
    })
      .on("error", reject)
      .end(payload);
  });
}

/** Like `send`, for a request that must succeed. */
export async function post<Answer>(
  url: string,
  body: Body,
  query?: Query,
): Promise<{ answer: Answer; ms: number }> {
  const { status, text, ms } = await send(url, body, query);
  if (status !== 200) throw new Error(`${url} answered ${status}: ${text}`);
  return { answer: JSON.parse(text), ms };
}
