/** What Linux knows of a running process. */
import { readdirSync, readFileSync } from "node:fs";
import { sum } from "./statistics.ts";

/** Of all its threads, so background compilation and garbage collection count. */
export function cpuMs(pid: number): number {
  const tasks = readdirSync(`/proc/${pid}/task`);
  return (
    sum(
      tasks.map((task) => Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10)),
    ) / 1e6
  );
}

/** Resident memory that is not the program's own file: heaps, buffers, wasm, compiled code and garbage. */
export function memoryMb(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const read = (field: string) => (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
  return { now: read("VmRSS") - read("RssFile"), peak: read("VmHWM") - read("RssFile") };
}
