/** Runs wrangler with its calls home switched off, and lets `dev` do without a key on loopback. */
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { isLoopback } from "../apps/api/access.ts";
import { QUIET_WRANGLER } from "./quiet-wrangler.ts";

const args = process.argv.slice(2);
if (args[0] === "dev") {
  const { ip } = parseArgs({ options: { ip: { type: "string" } }, strict: false }).values;
  if (ip === undefined) args.push("--ip", "127.0.0.1");
  if (ip === undefined || isLoopback(String(ip))) args.push("--var", "ON_LOOPBACK:true");
}

const wrangler = spawn(process.execPath, [createRequire(import.meta.url).resolve("wrangler"), ...args], {
  stdio: "inherit",
  env: { ...QUIET_WRANGLER, ...process.env },
});
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => wrangler.kill(signal));
wrangler.on("exit", (code) => process.exit(code ?? 1));
