import { workerData } from "node:worker_threads";
import { startNodeBackend } from "../../node/backend.ts";
import { NODE_HOST } from "../../node/watched.ts";
import type { Models } from "../../shared/nn/model.ts";
import type { Limits } from "../../shared/support/limits.ts";
import { type Job, type JobResult, runJob } from "../api/job.ts";

// Tinypool puts its own data first.
const { models, limits }: { models: Models; limits: Limits } = workerData[1];
await startNodeBackend();

export function run(job: Job): JobResult {
  return runJob(job, models, limits, NODE_HOST);
}

/** Answers once this module has loaded. */
export function ready(): void {}
