import { Option } from "commander";
import { post } from "../../support/http.ts";
import { allSets, gapPercent, type Instance, type InstanceSet, instancesOf } from "../../support/sets.ts";
import { mean } from "../../support/statistics.ts";
import type { BenchOptions } from "../../support/suite.ts";
import { withWorker } from "../../support/worker.ts";

interface Answer {
  objective: number;
  bound: number | null;
  optimal: boolean;
  unserved?: unknown[];
  usedMs: number;
}

export interface Run extends Answer {
  instance: Instance;
  /** In percent of the best known value. */
  gap: number;
  boundGap: number | null;
  wallMs: number;
}

export interface SetOptions extends BenchOptions {
  set: string[];
  most: number;
  budgetMs?: number;
  seed: number;
}

const SETS = await allSets();
const SET_NAMES = SETS.map(({ name }) => name);
const QUICK_INSTANCES = 2;
const WARM_UP_MS = 200;

export const SET_FLAGS = [
  new Option("--set <names...>", "run only these sets").choices(SET_NAMES).default(SET_NAMES, "all"),
  new Option("--most <count>", "instances of each set, evenly spaced")
    .argParser(Number)
    .default(Infinity, "all"),
  new Option("--budget-ms <ms>", "replace each set's own budget").argParser(Number),
  new Option("--seed <seed>", "the seed of every request").argParser(Number).default(0),
];

export async function* chosenSets({
  set: names,
  data,
  most,
  quick,
}: SetOptions): AsyncGenerator<[InstanceSet, Instance[]]> {
  for (const set of SETS.filter(({ name }) => names.includes(name)))
    yield [set, await instancesOf(set, data, quick ? QUICK_INSTANCES : most)];
}

/** Lends each chosen set a way to solve all its instances through one Worker. */
export function forEachSet(
  options: SetOptions,
  use: (set: InstanceSet, solveAll: (budgetMs: number) => Promise<Run[]>) => Promise<void>,
): Promise<void> {
  return withWorker(async ({ url }) => {
    for await (const [set, instances] of chosenSets(options)) {
      // Gives the engine time to compile the solver, as it has in a Worker that is in use.
      await post(`${url}/solve/${set.problem}`, instances[0].body(), {
        ...instances[0].query,
        budgetMs: WARM_UP_MS,
      });
      await use(set, async (budgetMs) => {
        const runs: Run[] = [];
        for (const instance of instances) runs.push(await solve(url, instance, budgetMs, options.seed));
        return runs;
      });
    }
  });
}

/** Refuses an answer that cannot be true. */
async function solve(url: string, instance: Instance, budgetMs: number, seed: number): Promise<Run> {
  const { file, set, body, query, proven } = instance;
  const { answer, ms: wallMs } = await post<Answer>(`${url}/solve/${set.problem}`, body(), {
    ...query,
    seed,
    budgetMs,
  });
  const gap = gapPercent(instance, answer.objective);
  const boundGap = answer.bound === null ? null : -gapPercent(instance, answer.bound);
  if ((proven && gap < 0) || (boundGap ?? 0) < 0) {
    throw new Error(`${file}: ${answer.objective} with bound ${answer.bound} cannot be true`);
  }
  if (answer.unserved?.length) throw new Error(`${file}: stops were left out`);
  console.error(
    `${file} ${budgetMs}: ${answer.objective}, gap ${gap.toFixed(3)}%, counted ${answer.usedMs.toFixed(0)} ms, wall ${wallMs.toFixed(0)} ms`,
  );
  return { ...answer, instance, gap, boundGap, wallMs };
}

export function meanGap(runs: { gap: number }[]): string {
  return `${mean(runs.map(({ gap }) => gap)).toFixed(3)}%`;
}
