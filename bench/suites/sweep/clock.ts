import { readFileSync } from "node:fs";
import { cpuMs } from "../../support/process.ts";

/** Milliseconds of an action that this process, its children or the server `pid` carry out. */
export type Clock = (act: () => unknown, pid?: number) => Promise<number>;

function clock(now: (pid?: number) => number): Clock {
  return async (act, pid) => {
    const start = now(pid);
    await act();
    return now(pid) - start;
  };
}

export const wallClock = clock(() => performance.now());

export const cpuClock = clock((pid) => {
  if (pid) return cpuMs(pid);
  const { user, system } = process.cpuUsage();
  // Ended children's user and system time, in hundredths of a second.
  const [childUser, childSystem] = readFileSync("/proc/self/stat", "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(13);
  return (user + system) / 1000 + 10 * (Number(childUser) + Number(childSystem));
});
