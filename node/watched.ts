/** A search holds its thread. To show its progress or to stop it, it runs on another. */
import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { Tinypool } from "tinypool";
import type { Host, Progress, Watch } from "../shared/solve/clock.ts";
import { EdgewiseError } from "../shared/support/errors.ts";

export const NODE_HOST: Host = { now: () => performance.now() };

interface Order<Task> {
  task: Task;
  port: MessagePort;
  stop: Int32Array;
}

/** An error loses its own fields on the way between threads, so they travel as plain data. */
type Reply<Result> = { result: Result } | { message: string; fields: Partial<EdgewiseError> };

/** Runs `task` on a pool whose entry exports what `watchable` made. */
export async function runWatched<Result>(
  pool: Tinypool,
  task: unknown,
  { onProgress, signal }: Watch,
): Promise<Result> {
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const requestStop = (): void => void Atomics.store(stop, 0, 1);
  const { port1, port2: port } = new MessageChannel();
  if (onProgress) port1.on("message", onProgress);
  if (signal?.aborted) requestStop();
  signal?.addEventListener("abort", requestStop);
  try {
    const reply: Reply<Result> = await pool.run({ task, port, stop } satisfies Order<unknown>, {
      transferList: [port],
    });
    if ("result" in reply) return reply.result;
    const { kind, code = "", place } = reply.fields;
    throw kind
      ? new EdgewiseError(kind, code, reply.message, place)
      : Object.assign(new Error(reply.message), reply.fields);
  } finally {
    signal?.removeEventListener("abort", requestStop);
    port1.close();
  }
}

export function watchable<Task, Result>(
  run: (task: Task, host: Host) => Promise<Result>,
): (order: Order<Task>) => Promise<Reply<Result>> {
  return async ({ task, port, stop }) => {
    const onProgress = (progress: Progress): void => port.postMessage(progress);
    try {
      return {
        result: await run(task, { ...NODE_HOST, onProgress, shouldStop: () => Atomics.load(stop, 0) === 1 }),
      };
    } catch (error) {
      if (!(error instanceof EdgewiseError || (error instanceof Error && "syscall" in error))) throw error;
      return { message: error.message, fields: { ...error } };
    }
  };
}
