import { SingleBar } from "cli-progress";

const PLAIN_LINE_EVERY_MS = 10_000;

export interface Progress {
  /** `fraction` runs from 0 to 1. */
  update(fraction: number, status?: string): void;
  stop(): void;
}

/** On standard error: a bar with the time left on a terminal, and elsewhere a plain line now and then. */
export function startProgress(label: string, startedAt: number = performance.now()): Progress {
  const bar = process.stderr.isTTY
    ? new SingleBar({ format: `${label} [{bar}] {text}`, barsize: 20, stream: process.stderr })
    : null;
  let [text, printed, printedAt] = ["0%", "", startedAt];
  const print = (): void => {
    if (text !== printed) console.error(`${label} ${text}`);
    [printed, printedAt] = [text, performance.now()];
  };
  if (bar) bar.start(1, 0, { text });
  else print();
  return {
    update(share, status = "") {
      const fraction = Math.min(1, share);
      const seconds = Math.round(((performance.now() - startedAt) / 1000) * (1 / fraction - 1));
      const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      const left = fraction > 0 && fraction < 1 ? `${clock} left  ` : "";
      text = `${Math.floor(100 * fraction)}% ${left}${status}`.trim();
      if (bar) bar.update(fraction, { text });
      else if (performance.now() - printedAt >= PLAIN_LINE_EVERY_MS) print();
    },
    stop: () => (bar ? bar.stop() : print()),
  };
}
