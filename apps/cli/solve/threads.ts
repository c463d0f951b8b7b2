import { setMaxListeners } from "node:events";
import { threadPool } from "../../../node/pool.ts";
import { runWatched } from "../../../node/watched.ts";
import { toFigure } from "../../../shared/drawing/text.ts";
import type { Watch } from "../../../shared/solve/clock.ts";
import { type Progress, startProgress } from "../progress.ts";
import type { Solved, Task } from "./task.ts";

/** The shell's code for a command that Ctrl-C ended. */
const INTERRUPTED = 130;
/** A search that ends sooner shows no bar. */
const SILENT_MS = 1000;

export type Solve = (task: Task, onProgress?: Watch["onProgress"]) => Promise<Solved>;

/** Lends threads that solve. Ctrl-C ends their searches with the best answers so far, and a second one the command. */
export async function withThreads<Result>(
  count: number,
  use: (solve: Solve, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const pool = threadPool(import.meta.url, "task-thread", count);
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  let interruptedAt = Number.POSITIVE_INFINITY;
  const interrupt = (): void => {
    // npx passes on the signal that the terminal has already sent, so one key press may arrive twice.
    if (performance.now() - interruptedAt > 200) process.exit(INTERRUPTED);
    interruptedAt = performance.now();
    process.exitCode = INTERRUPTED;
    controller.abort();
  };
  process.on("SIGINT", interrupt);
  try {
    return await use((task, onProgress) => runWatched(pool, task, { onProgress, signal }), signal);
  } finally {
    process.off("SIGINT", interrupt);
    await pool.destroy();
  }
}

/** One long search, with a bar that shows the best value and the bound. */
export function solveWatched(task: Task): Promise<Solved> {
  const startedAt = performance.now();
  let bar: Progress | undefined;
  const figure = (name: string, value: number | null): string[] =>
    value === null ? [] : [`${name} ${toFigure(value)}`];
  return withThreads(1, (solve) =>
    solve(task, ({ fraction, objective, bound }) => {
      if (performance.now() - startedAt < SILENT_MS) return;
      bar ??= startProgress("Searching", startedAt);
      bar.update(fraction, [...figure("best", objective), ...figure("bound", bound)].join(", "));
    }).finally(() => bar?.stop()),
  );
}
