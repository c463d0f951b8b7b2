import { parentPort, workerData } from "node:worker_threads";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { solveTask } from "./solve.ts";

try {
  await solveTask(workerData, (news) => parentPort?.postMessage({ news }));
} catch (error) {
  // A thrown error would lose its class on the way to the main thread.
  if (!(error instanceof EdgewiseError)) throw error;
  parentPort?.postMessage({ fault: [error.kind, error.code, error.message, error.place] });
}
