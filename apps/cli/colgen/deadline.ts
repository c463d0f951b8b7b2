import { Worker } from "node:worker_threads";
import { threadEntry } from "../../../node/pool.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import type { Report, Task } from "./solve.ts";

type Message = { news: Report } | { fault: ConstructorParameters<typeof EdgewiseError> };

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Solves in a thread, and ends it at the deadline or, if that is later, at its first report. One master solve
 * or one exact pricing can outlast any limit, and only another thread can interrupt it.
 */
export async function solveByDeadline(task: Task, report: (news: Report) => void): Promise<void> {
  const { filename, execArgv } = threadEntry(import.meta.url, "colgen-thread");
  const thread = new Worker(new URL(filename), { execArgv, workerData: task });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      thread.on("error", reject).on("exit", resolve);
      thread.on("message", (message: Message) => {
        if ("fault" in message) return reject(new EdgewiseError(...message.fault));
        report(message.news);
        timer ??= setTimeout(resolve, Math.min(MAX_DELAY_MS, Math.max(0, task.deadline - Date.now())));
      });
    });
  } finally {
    clearTimeout(timer);
    await thread.terminate();
  }
}
