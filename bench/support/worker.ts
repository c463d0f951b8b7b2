import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Miniflare } from "miniflare";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface WorkerOptions {
  /** Variables beside those of wrangler.toml, such as LIMITS or API_KEYS. */
  vars?: Record<string, string>;
}

export interface RunningWorker {
  /** Without a trailing slash. */
  url: string;
}

/** Runs `use` against the very bundle that `npm run deploy` uploads, in workerd on a loopback port. */
export async function withWorker<Result>(
  use: (worker: RunningWorker) => Promise<Result>,
  { vars }: WorkerOptions = {},
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "edgewise-worker-"));
  await promisify(execFile)("npm", ["run", "deploy", "--", "--dry-run", "--outdir", folder], { cwd: ROOT });
  const runtime = new Miniflare({
    scriptPath: join(folder, "index.js"),
    modules: true,
    cf: false,
    bindings: vars,
  });
  try {
    return await use({ url: (await runtime.ready).origin });
  } finally {
    await runtime.dispose();
    rmSync(folder, { recursive: true });
  }
}
