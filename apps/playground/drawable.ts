import type { SolveOptions } from "../library/client.ts";
import type { Drawable, LayoutJob } from "./layout-worker.ts";
import type { Task } from "./solve.ts";

let last: { body: LayoutJob["body"]; key: string; worker: Worker; drawable: Promise<Drawable> } | undefined;

/** Keeps the latest layout, and gives up one that is still under way for an earlier instance. */
export function drawableOf({ problem, source: { body }, options: all }: Task): Promise<Drawable> {
  const { format, directed, roundTrip, start, end }: SolveOptions<"tsp"> = all;
  // Through JSON, options that are unset drop out, and so leave the body's own in force.
  const key = JSON.stringify({ problem, options: { format, directed, roundTrip, start, end } });
  if (last?.body === body && last.key === key) return last.drawable;
  last?.worker.terminate();
  const { options } = JSON.parse(key);
  const worker = new Worker("layout-worker.js", { type: "module" });
  const drawable = new Promise<Drawable>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`The instance cannot be drawn. ${event.message ?? ""}`));
    };
  }).finally(() => worker.terminate());
  worker.postMessage({ problem, body, options } satisfies LayoutJob);
  last = { body, key, worker, drawable };
  return drawable;
}
