import { extname } from "node:path";
import { Tinypool } from "tinypool";

/**
 * Processes that run the exports of a module. `entry` is named without its extension, relative to
 * `importer` (the caller's import.meta.url), so that it is found both in the source and when built.
 */
export function createPool(importer: string, entry: string, size: number): Tinypool {
  const extension = extname(new URL(importer).pathname);
  return new Tinypool({
    filename: new URL(entry + extension, importer).href,
    // Unlike threads on Node 20, processes honour a loader.
    runtime: "child_process",
    execArgv: extension === ".ts" ? ["--import", "tsx"] : [],
    serialization: "advanced",
    minThreads: size,
    maxThreads: size,
  });
}

/** Up to `size` threads that run a module's default export. */
export function threadPool(importer: string, entry: string, size: number): Tinypool {
  return new Tinypool({ ...threadEntry(importer, entry), minThreads: 1, maxThreads: size });
}

/** How to start a module as a thread. `entry` is named as for `createPool`. */
export function threadEntry(importer: string, entry: string): { filename: string; execArgv: string[] } {
  const extension = extname(new URL(importer).pathname);
  const execArgv = extension === ".ts" ? ["--import", loaderForThreads()] : [];
  return { filename: new URL(entry + extension, importer).href, execArgv };
}

/** On Node 20, `--import tsx` serves the main thread alone. */
function loaderForThreads(): string {
  const source = `import { register } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))}; register();`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}
