/** Calls to the service that serves the page. */
import { type Answer, createClient, type ModelList, type ProblemName } from "../library/client.ts";
import type { Call } from "./curl.ts";
import { settled, type Task } from "./task.ts";

export interface Reply {
  answer: Answer<ProblemName>;
  call: Call;
  roundTripMs: number;
}

const SERVICE_URL = new URL(".", location.href).href;
/** Any longer option goes in the body, since servers limit a URL's length. */
const LONGEST_IN_QUERY = 500;

/** `fileName` is given if the task's text is exactly that file. */
export async function ask(task: Task, key: string, signal: AbortSignal, fileName?: string): Promise<Reply> {
  const { problem, text, options } = settled(task);
  const call: Call = { url: "", body: "", hasKey: key !== "" };
  const send = (url: string, init: RequestInit): Promise<Response> => {
    Object.assign(call, { url, body: init.body, fileName: init.body === task.text ? fileName : undefined });
    return fetch(url, { ...init, signal }).catch(() => {
      throw new Error("The service did not answer. Check that it is still running.");
    });
  };
  const client = createClient({ url: SERVICE_URL, key, fetch: send });
  const fitsQuery = JSON.stringify(options).length <= LONGEST_IN_QUERY;
  const start = performance.now();
  const answer = await (fitsQuery
    ? client.solve(problem, text, options)
    : client.solve(problem, { text, ...options }));
  return { answer, call, roundTripMs: performance.now() - start };
}

/** A service that is down is reported when it is asked to solve. */
export function listModels(): Promise<ModelList["models"]> {
  return createClient({ url: SERVICE_URL })
    .models()
    .catch(() => []);
}
