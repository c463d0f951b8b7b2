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
