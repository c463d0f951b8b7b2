import type { Model } from "../../shared/nn/model.ts";
import { type GeneratedRun, playRun } from "./runs.ts";

const THRESHOLDS = [0.6, 0.7, 0.8, 0.9, 0.97];

/**
 * How many columns to add is a question of total time, not of accuracy. Solves the same instances with
 * each threshold, for as long as `goOn` allows, and returns the one that took the least CPU.
 */
export async function fastestThreshold(
  model: Model,
  runAt: (index: number) => Omit<GeneratedRun, "model">,
  goOn: () => boolean,
): Promise<number | undefined> {
  const trials = THRESHOLDS.map((threshold) => ({
    threshold,
    model: { ...model, architecture: { ...model.architecture, threshold } },
    logTime: 0,
  }));
  // The first run only warms up the compiler, which would count against whichever threshold came first.
  if (goOn()) await playRun({ ...runAt(0), model });
  let instances = 0;
  while (goOn()) {
    const run = runAt(++instances);
    for (const trial of trials)
      trial.logTime += Math.log((await playRun({ ...run, model: trial.model })).ms.total);
  }
  return instances === 0 ? undefined : trials.sort((a, b) => a.logTime - b.logTime)[0].threshold;
}
