import { existsSync } from "node:fs";
import { createPool } from "../../node/pool.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Example } from "./example.ts";
import type { LabelFault, LabelTask } from "./label-thread.ts";
import { readShard } from "./shards.ts";

export interface LabellingOptions {
  processes: number;
  /** Asked before each task that has no shard yet, with the number of runs in hand or under way. */
  goOn(started: number): boolean;
}

/** The examples of each task's run, in order, for as long as there are tasks and time. */
export async function labelRuns(
  taskAt: (index: number) => LabelTask | undefined,
  { processes, goOn }: LabellingOptions,
): Promise<Example[][]> {
  const pool = createPool(import.meta.url, "./label-thread", processes);
  const runs: Example[][] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    for (let task = taskAt(next); task && (existsSync(task.shard) || goOn(next)); task = taskAt(next)) {
      const index = next++;
      const fault: LabelFault | null = existsSync(task.shard) ? null : await pool.run(task);
      if (fault) throw new EdgewiseError(...fault);
      runs[index] = await readShard(task.shard);
    }
  };
  try {
    await Promise.all(Array.from({ length: processes }, work));
  } finally {
    await pool.destroy();
  }
  return runs;
}
