import { SingleBar } from "cli-progress";

const PLAIN_LINE_EVERY_MS = 10_000;

export interface Progress {
  /** `fraction` runs from 0 to 1. */
  update(fraction: number, status?: string): void;
  stop(): void;
}

/** A bar with the time left on a terminal's standard error; elsewhere, a plain line now and then. */
export function startProgress(label: string): Progress {
  const startedAt = performance.now();
  const bar = new SingleBar({
    format: `${label} ${process.stderr.isTTY ? "[{bar}] " : ""}{percentage}% {left}{status}`,
    barsize: 20,
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: PLAIN_LINE_EVERY_MS,
  });
  bar.start(1, 0, { left: "", status: "" });
  return {
    update(fraction, status = "") {
      const seconds = Math.round(((performance.now() - startedAt) / 1000) * (1 / fraction - 1));
      const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      bar.update(Math.min(1, fraction), {
        left: fraction > 0 && fraction < 1 ? `${clock} left  ` : "",
        status,
      });
    },
    stop: () => bar.stop(),
  };
}
