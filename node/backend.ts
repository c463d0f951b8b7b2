import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import * as tf from "@tensorflow/tfjs-core";
import { startBackend } from "../shared/nn/backend.ts";

const SIMD_BINARY = "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm";

let started: Promise<void> | undefined;

/** Starts the wasm backend on Node, once a thread. */
export function startNodeBackend(): Promise<void> {
  started ??= start();
  return started;
}

async function start(): Promise<void> {
  // Silences the advice to install tfjs-node, which tfjs prints on its first tensor.
  tf.enableProdMode();
  const module = await WebAssembly.compile(
    await readFile(createRequire(import.meta.url).resolve(SIMD_BINARY)),
  );
  // The glue at once adds process-wide handlers that rethrow, which would defeat a host's own.
  const events: NodeJS.EventEmitter = process;
  const handlers = ["uncaughtException", "unhandledRejection"].map((name) => ({
    name,
    count: events.listenerCount(name),
  }));
  const ready = startBackend(module);
  for (const { name, count } of handlers) {
    for (const added of events.listeners(name).slice(count)) events.off(name, added as () => void);
  }
  await ready;
}
