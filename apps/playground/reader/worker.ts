/** Reads, lays out and writes off the page's thread, with the service's own code. */
import { readFile } from "./files.ts";
import { present, write } from "./present.ts";
import { frameAt } from "./replay.ts";
import { survey } from "./survey.ts";

const JOBS = { readFile, survey, present, write, frameAt };

export type Jobs = typeof JOBS;

self.onmessage = async ({
  data: { job, input },
  ports: [port],
}: MessageEvent<{ job: keyof Jobs; input: never }>) => {
  try {
    port.postMessage({ result: await JOBS[job](input) });
  } catch (error) {
    port.postMessage({ fault: (error as Error).message });
  }
};
