import { availableParallelism } from "node:os";
import { Command } from "commander";
import type { ServerOptions } from "../server/server.ts";
import { wholeNumber } from "./arguments.ts";

const HELP = `
Environment:
  API_KEYS      keys that callers send as "Authorization: Bearer <key>", separated by commas
  CORS_ORIGINS  web origins whose pages may call, separated by commas
  LIMITS        changes to the limits, as JSON

Examples:
  edgewise serve --models my-models
  API_KEYS=$(cat keys.txt) LIMITS='{"budgetMs": 5000}' edgewise serve --host 0.0.0.0`;

export const serveCommand = new Command("serve")
  .description("Serve the HTTP API and the playground on Node")
  .option("--port <number>", "0 takes a free one", wholeNumber(0, 65535), 8787)
  .option("--host <address>", "any but loopback needs API_KEYS or --allow-anonymous", "127.0.0.1")
  .option("--models <folder>", "models to add to the shipped ones")
  .option("--threads <count>", "requests solved at once", wholeNumber(1, 1024), availableParallelism())
  .option("--queue <count>", "requests that may wait; more get a 503", wholeNumber(0, 1e6), 32)
  .option(
    "--drain-seconds <seconds>",
    "how long a shutdown waits for the requests under way",
    wholeNumber(0, 86_400),
    25,
  )
  .option("--allow-anonymous", "while no key is set, let anyone who can connect compute")
  .addHelpText("after", HELP)
  .action(serve);

async function serve({
  allowAnonymous,
  ...options
}: ServerOptions & { allowAnonymous?: true }): Promise<void> {
  const { startServer } = await import("../server/server.ts");
  const server = await startServer(options, {
    ...process.env,
    ...(allowAnonymous && { ALLOW_ANONYMOUS: true }),
  });
  const signals = ["SIGINT", "SIGTERM"];
  const drain = () => {
    // With no listener left, a second signal ends the process at once.
    for (const signal of signals) process.off(signal, drain);
    console.error("Finishing the requests under way.");
    server.drain();
  };
  for (const signal of signals) process.on(signal, drain);
  console.error(`Ready on ${server.url}`);
}
