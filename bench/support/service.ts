import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A server in a process of its own. */
export interface RunningService {
  /** Without a trailing slash. */
  url: string;
  pid: number;
  /** From starting the process until it listened. */
  startMs: number;
}

export type ServiceUser<Result> = (service: RunningService) => Promise<Result>;

/** Lends a starting server to `use`, and ends it afterwards. */
export async function lend<Result>(
  child: ChildProcess,
  listening: Promise<string>,
  use: ServiceUser<Result>,
): Promise<Result> {
  const start = performance.now();
  const exited = once(child, "exit");
  const stop = () => child.kill();
  process.on("exit", stop);
  try {
    const url = await Promise.race([listening, exited]);
    if (typeof url !== "string") throw new Error(`${child.spawnargs.join(" ")} ended before it listened.`);
    return await use({ url, pid: Number(child.pid), startMs: performance.now() - start });
  } finally {
    process.off("exit", stop);
    stop();
    await exited;
  }
}

/** `npm start`: the Worker with its static assets, behind wrangler's proxies. */
export function withWranglerDev<Result>(use: ServiceUser<Result>): Promise<Result> {
  return withNodeProgram(
    ["--import", "tsx", "scripts/wrangler.ts", "dev", "--port", "0", "--inspector-port", "0"],
    use,
  );
}

/** Runs a server that prints "Ready on <url>". */
export function withNodeProgram<Result>(args: string[], use: ServiceUser<Result>): Promise<Result> {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ["ignore", "pipe", "pipe"] });
  const listening = new Promise<string>((resolve) => {
    let said = "";
    const showFailure = () => console.error(said);
    const hear = (chunk: Buffer) => {
      said += chunk;
      const url = /Ready on (http:\/\/[\w.]+:\d+)/.exec(said)?.[1];
      if (!url) return;
      for (const stream of [child.stdout, child.stderr]) stream.off("data", hear).resume();
      child.off("exit", showFailure);
      resolve(url);
    };
    child.on("exit", showFailure);
    for (const stream of [child.stdout, child.stderr]) stream.on("data", hear);
  });
  return lend(child, listening, use);
}

let built = false;

/** The `edgewise` command as it is installed. Built once a process. */
function builtCommand(): string {
  if (!built) execFileSync("npm", ["run", "--silent", "build"], { cwd: ROOT, stdio: "inherit" });
  built = true;
  return join(ROOT, "dist/main.js");
}

/** `edgewise serve` with its defaults. */
export function withNodeServer<Result>(use: ServiceUser<Result>): Promise<Result> {
  return withNodeProgram([builtCommand(), "serve", "--port", "0"], use);
}

/** Returns what it printed. */
export function runCommand(args: string[], input?: string): string {
  return execFileSync(process.execPath, [builtCommand(), ...args], {
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}
