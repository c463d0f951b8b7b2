/** `edgewise/client` on Node, whose own `fetch` gives up on an answer after 300 s. A solve may take 600. */
import type { Dispatcher } from "undici";
import { type Client, type ClientOptions, createClient as createPortableClient } from "./client.ts";

export * from "./client.ts";

let patient: Dispatcher | undefined;

export function createClient(options: ClientOptions): Client {
  return createPortableClient({ ...options, fetch: options.fetch ?? fetchPatiently });
}

async function fetchPatiently(url: string, init: RequestInit): Promise<Response> {
  // Loaded here, so that programs which only solve do not wait for it.
  const { Agent, fetch } = await import("undici");
  patient ??= new Agent({ headersTimeout: 0 });
  return fetch(url, { ...init, dispatcher: patient } as object) as unknown as Response;
}
