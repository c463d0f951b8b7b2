import type { PolicyProblemName } from "../../shared/problems/index.ts";
import { type Answer, createClient, type SolveOptions } from "../library/client.ts";
import type { Call } from "./curl.ts";
import { drawableOf } from "./drawable.ts";
import type { Drawable } from "./layout-worker.ts";
import type { Source } from "./source.ts";

export interface Task {
  problem: PolicyProblemName;
  source: Source;
  options: SolveOptions;
  key: string;
  /** Fires when the result is no longer wanted. */
  signal: AbortSignal;
}

export interface Solved {
  task: Task;
  answer: Answer;
  drawable: Drawable;
  call: Call;
  roundTripMs: number;
}

export const SERVICE_URL = new URL(".", location.href).href;

export async function solve(task: Task, changes: SolveOptions = {}): Promise<Solved> {
  const { problem, source, key, signal } = task;
  const options = { ...task.options, ...changes };
  const drawing = drawableOf(task);
  // Of an instance that both sides refuse, the service's message is the one to show.
  drawing.catch(() => {});
  const call: Call = {
    url: "",
    body: "",
    hasKey: key !== "",
    fileName: options.initial ? undefined : source.fileName,
  };
  const send = (url: string, init: RequestInit): Promise<Response> => {
    Object.assign(call, { url, body: init.body });
    return fetch(new Request(url, { ...init, signal })).catch(() => {
      throw new Error("The service did not answer. Check that it is still running.");
    });
  };
  const start = performance.now();
  const answer = await createClient({ url: SERVICE_URL, key, fetch: send }).solve(
    problem,
    source.body,
    options,
  );
  const roundTripMs = performance.now() - start;
  const drawable = await drawing;
  signal.throwIfAborted();
  return { task: { ...task, options }, answer, drawable, call, roundTripMs };
}
