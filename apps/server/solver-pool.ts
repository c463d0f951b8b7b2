import { Tinypool } from "tinypool";
import { threadEntry } from "../../node/pool.ts";
import type { Models } from "../../shared/nn/model.ts";
import type { Limits } from "../../shared/support/limits.ts";
import type { Job, JobResult } from "../api/job.ts";
import { overloaded, Refusal } from "../api/problem-details.ts";

export interface PoolOptions {
  threads: number;
  /** How many jobs may wait for a thread. */
  queue: number;
}

/** Threads that solve, so that the main one stays free to answer. */
export class SolverPool {
  readonly size: number;
  private readonly capacity: number;
  private readonly pool: Tinypool;
  private pending = 0;

  constructor(models: Models, limits: Limits, { threads, queue }: PoolOptions) {
    this.size = threads;
    this.capacity = threads + queue;
    this.pool = new Tinypool({
      ...threadEntry(import.meta.url, "solver-thread"),
      name: "run",
      workerData: { models, limits },
      minThreads: threads,
      maxThreads: threads,
    });
  }

  async ready(): Promise<void> {
    await Promise.all(Array.from({ length: this.size }, () => this.pool.run(null, { name: "ready" })));
  }

  /** A caller that hangs up frees its thread. */
  async run(job: Job, signal: AbortSignal): Promise<JobResult> {
    if (this.pending >= this.capacity)
      throw overloaded("Every thread is busy and the queue is full. Try again.");
    this.pending++;
    try {
      return await this.pool.run(job, { signal, transferList: [job.body.buffer as ArrayBuffer] });
    } catch (error) {
      const detail = "The connection closed before the answer was ready.";
      throw signal.aborted ? new Refusal({ status: 400, code: "caller-gone", detail }) : error;
    } finally {
      this.pending--;
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
