import type { Jobs } from "./worker.ts";

let running: { worker: Worker; failed: Promise<never> } | undefined;

/** Runs a job in the page's one worker. Jobs wait their turn, and none ever ends another. */
export function inWorker<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  running ??= start();
  const { worker, failed } = running;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ job, input }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("fault" in data) reject(new Error(data.fault));
      else resolve(data.result);
    };
    failed.catch(reject);
  });
}

function start(): NonNullable<typeof running> {
  const worker = new Worker("reader/worker.js", { type: "module" });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      // The next job starts a new one.
      running = undefined;
      reject(new Error("A part of the page did not load. Check that the service is still running."));
    };
  });
  return { worker, failed };
}
