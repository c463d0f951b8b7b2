import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Option } from "commander";
import { sum } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";

interface Run {
  objective: number;
  iterations: number;
  master: number;
  seconds: number;
}

const SCRIPT = fileURLToPath(new URL("highspy/compare.py", import.meta.url));
/** Blocks, smoothing, and the columns a row at which removal starts and stops. */
const RULES = [3, 10, 30].flatMap((blocks) =>
  [0.5, 0.8].flatMap((smoothing) => [
    [blocks, smoothing, 4, 2],
    [blocks, smoothing, 2.5, 1.75],
  ]),
);
const TUNING_SEED = 0;

export const flags = [new Option("--python <path>", "a Python that has highspy").default("python3")];

export async function run({ quick, python }: BenchOptions & { python: string }): Promise<string> {
  const [jobs, tuningJobs, seeds] = quick ? [150, 100, [1]] : [450, 350, [1, 2, 3]];
  const solve = async (size: number, seed: number, rule: string): Promise<Run> => {
    console.error(`${size} jobs, seed ${seed}: ${rule}`);
    // A warning means that the client did without the service, which must not pass for a result.
    const words = ["-W", "error::UserWarning", SCRIPT, String(size), String(seed), rule];
    return JSON.parse((await promisify(execFile)(python, words)).stdout);
  };

  const tuning = [];
  for (const rule of RULES) {
    tuning.push({ rule, ...(await solve(tuningJobs, TUNING_SEED, rule.join())) });
  }
  const { rule: tuned } = tuning.reduce((best, next) => (next.seconds < best.seconds ? next : best));
  const [blocks, smoothing, above, downTo] = tuned;

  const results = await withWorker(async ({ url }) => {
    // A deployed service has already compiled its hot code.
    await solve(tuningJobs, TUNING_SEED, url);
    const rules = {
      "Add every column": "all",
      [`${blocks} disjoint blocks, smoothing ${smoothing}, removal ${above} to ${downTo}`]: tuned.join(),
      "edgewise over HTTP": url,
    };
    const measured: { name: string; runs: Run[] }[] = [];
    for (const [name, rule] of Object.entries(rules)) {
      const runs = [];
      for (const seed of seeds) runs.push(await solve(jobs, seed, rule));
      measured.push({ name, runs });
    }
    return measured;
  });

  const total = (runs: Run[], part: keyof Run): number => sum(runs.map((one) => one[part]));
  const rows = results.map(({ name, runs }) => {
    const agree = runs.every(
      ({ objective }, at) => Math.abs(objective / results[0].runs[at].objective - 1) < 1e-6,
    );
    if (!agree) throw new Error(`"${name}" ended at another LP value.`);
    const seconds = total(runs, "seconds");
    return [
      name,
      total(runs, "iterations"),
      total(runs, "master"),
      seconds,
      total(results[1].runs, "seconds") / seconds,
    ];
  });
  return [
    "### The highspy example",
    `Sums over the days with seeds ${seeds.join(", ")}, of ${jobs} jobs each, with native HiGHS as the master and the Worker on loopback. ` +
      "Every rule ends at the same LP value. The hand-written rule is the fastest of " +
      `${RULES.length} settings on another day, of ${tuningJobs} jobs.`,
    table(["Rule", "Iterations", "Master, s", "Total, s", "Speed against the hand-written rule"], rows),
  ].join("\n\n");
}
