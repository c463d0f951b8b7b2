/**
 * The memory that the Worker's isolate needs. Local workerd has no cap and so lets garbage pile up. Here
 * V8 collects in full after every few megabytes of large arrays and strings, and reports what is left.
 */
import type { RunningService } from "./service.ts";
import { withWorker } from "./worker.ts";

const V8_FLAGS = [
  "--expose-gc",
  "--no-incremental-marking",
  "--no-concurrent-array-buffer-sweeping",
  "--trace-gc-verbose",
  "--trace-gc",
];

/** Collects while the array or string just made is still in use. */
const COLLECT_ON_ALLOCATION = `
  let fresh = 0;
  const count = (result, bytes) => {
    if (bytes > 1e5 && (fresh += bytes) > 3e6) { fresh = 0; gc(); }
    return result;
  };
  for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => /\\d(Clamped)?Array$/.test(name))) {
    globalThis[name] = new Proxy(globalThis[name], {
      construct(Type, args) {
        const array = new Type(...args);
        return count(array, args[0] instanceof ArrayBuffer ? 0 : array.byteLength);
      },
    });
  }
  const typed = Object.getPrototypeOf(Int8Array.prototype);
  for (const [owner, name] of [[typed, "slice"], [JSON, "parse"], [JSON, "stringify"], [TextDecoder.prototype, "decode"]]) {
    const call = owner[name];
    owner[name] = function (...args) {
      const result = call.apply(this, args);
      // Text may take ten times its length once parsed, and as much before it is written.
      return count(result, name === "slice" ? result.byteLength : 10 * (name === "parse" ? args[0] : result)?.length);
    };
  }`;

/** V8 counts wasm memory at the size that it started with, so growth is reported apart. */
const ALWAYS = `
  const log = console.log;
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const before = grow.call(this, pages);
    log("wasm grew by " + 64 * Math.trunc(pages) + " KB");
    return before;
  };
  console.log = (line) => {
    if (line.includes('"/health"')) gc();
    log(line);
  };`;

export interface Probe extends RunningService {
  /** Megabytes of heap, buffers and wasm memory: the most while `act` ran, and what stays afterwards. */
  measure(act: () => Promise<unknown>): Promise<{ peak: number; rest: number }>;
}

/** Sampling at rest alone costs the Worker no time, and misses its peaks. */
export function withMemoryProbe<Result>(
  sampling: "peaks" | "rest",
  use: (probe: Probe) => Promise<Result>,
): Promise<Result> {
  let [heapKb, grownKb, peak, rest] = [0, 0, 0, 0];
  let full = false;
  let caughtUp = () => {};
  const onLine = (line: string) => {
    const kilobytes = Number(/(\d+) KB/.exec(line)?.[1]);
    if (line.includes('"/health"')) caughtUp();
    else if (line.includes(" MB, pooled")) full = line.includes("Mark-Compact");
    else if (line.includes("wasm grew")) grownKb += kilobytes;
    else if (line.includes("All spaces")) heapKb = kilobytes;
    else if (full && line.includes("External memory reported")) {
      rest = ((heapKb + grownKb + kilobytes) * 1024) / 1e6;
      peak = Math.max(peak, rest);
    }
  };
  return withWorker(
    (worker) =>
      use({
        ...worker,
        async measure(act) {
          peak = 0;
          await act();
          // Its log line comes after every report of `act`.
          await Promise.all([
            new Promise<void>((resolve) => {
              caughtUp = resolve;
            }),
            fetch(`${worker.url}/health`),
          ]);
          if (!(peak > 0)) throw new Error("V8 reported no collection: has its trace changed?");
          return { peak, rest };
        },
      }),
    {
      v8Flags: V8_FLAGS,
      preload: ALWAYS + (sampling === "peaks" ? COLLECT_ON_ALLOCATION : ""),
      onLine,
    },
  );
}
