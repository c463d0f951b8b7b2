import { basename } from "node:path";
import { cachedModels, modelFile, prepareOutput, readModelFor, writeModel } from "../../../node/models.ts";
import { toFigure } from "../../../shared/drawing/text.ts";
import { STRATEGY } from "../../../shared/nn/strategy.ts";
import { baseOf, problemNamed } from "../../../shared/problems/index.ts";
import { chooseModels } from "../../../shared/solve/models.ts";
import { Random } from "../../../shared/support/random.ts";
import type { Interval } from "../../../trainer/runtime/statistics.ts";
import { strategyOf } from "../../../trainer/strategy/start.ts";
import {
  generatedSubjects,
  ownSubjects,
  readableInstances,
  type Span,
} from "../../../trainer/strategy/subjects.ts";
import { type StrategyResult, trainStrategy } from "../../../trainer/strategy/train.ts";
import type { Strategy } from "../../../trainer/strategy/trial.ts";
import { plotLearningCurve } from "../plot.ts";
import { startProgress } from "../progress.ts";
import { commandOf, limitsOf, type TrainFlags } from "./flags.ts";

export async function runTrainStrategy(problem: string, budgets: Span, flags: TrainFlags): Promise<void> {
  const out = flags.out.replace(/\.safetensors$/, "");
  const readOptions = flags.format ? { format: flags.format } : {};
  const subjects =
    flags.data === undefined
      ? generatedSubjects(problem, flags.family?.split(","), flags.sizes)
      : ownSubjects(await readableInstances(problem, flags.data, readOptions), new Random(flags.seed));
  const from = flags.from === "none" ? null : await startingStrategy(problem, flags.from);
  await prepareOutput(out, flags.force);

  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  const progress = startProgress(`train ${problem}`);
  const result = await trainStrategy({
    ...flags,
    ...limitsOf(flags),
    problem,
    subjects,
    readOptions,
    budgets,
    from,
    card: { command: commandOf(problem, flags) },
    signal: interruption.signal,
    onProgress: (fraction, trials, ratio) =>
      progress.update(fraction, `trial ${trials}, ratio to the start ${ratio.toFixed(5)}`),
  }).finally(() => progress.stop());
  await writeModel(out, result.content);
  await plotLearningCurve(`${out}.svg`, {
    title: `Training ${basename(out)}`,
    points: result.curve,
    levels: [{ name: "the start", ratio: 1 }],
  });
  console.log(`Wrote ${modelFile(out)} and ${out}.svg.\n${verdict(result, budgets)}`);
  if (!from) console.log(`The best fixed values on the same runs: ${JSON.stringify(result.fixedValues)}`);
}

/** A model that has no strategy takes the shipped one. */
export async function startingStrategy(problem: string, path?: string): Promise<Strategy | null> {
  const { name } = baseOf(problemNamed(problem));
  const named = path === undefined ? null : await readModelFor(name, path);
  const model =
    named?.architecture.kind === STRATEGY
      ? named
      : chooseModels(name, undefined, await cachedModels()).strategy;
  return model && strategyOf(model);
}

function verdict(
  { improved, gain, gainOverFixed, heldOutRuns, wins, losses, budgetShare }: StrategyResult,
  [least, most]: Span,
): string {
  const percent = ({ mean, margin }: Interval): string =>
    `${toFigure(100 * mean, 3)}% ± ${toFigure(100 * margin, 2)}%`;
  const budget =
    least === most
      ? `A budget of ${toFigure(budgetShare * most)} ms`
      : `${toFigure(100 * budgetShare)}% of the budget`;
  const saving =
    budgetShare < 1
      ? `${budget} now gives the old quality.`
      : "Half the budget does not yet give the old quality.";
  return [
    `Gain in the objective of default answers, on ${heldOutRuns} held-out runs (± is 95%):`,
    `  ${percent(gain)} over the strategy that it started from: better in ${wins}, worse in ${losses}`,
    `  ${percent(gainOverFixed)} over the fixed schedule`,
    improved
      ? `The new strategy is better. ${saving}`
      : "Nothing beat the start by more than the noise, so the file holds the starting weights.",
  ].join("\n");
}
