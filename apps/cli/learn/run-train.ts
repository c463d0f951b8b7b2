import { rm } from "node:fs/promises";
import { basename } from "node:path";
import { modelFile, prepareOutput, readModelFor } from "../../../node/models.ts";
import { STRUCTURE2VEC } from "../../../shared/nn/structure2vec.ts";
import { type PolicyProblemName, PROBLEMS } from "../../../shared/problems/index.ts";
import { readDataset } from "../../../trainer/policy/dataset.ts";
import { generatedSource, type Source } from "../../../trainer/policy/source.ts";
import { checkpointFile, type TrainResult, train } from "../../../trainer/policy/train.ts";
import { requireNativePackage } from "../../../trainer/runtime/native.ts";
import { plotLearningCurve } from "../plot.ts";
import { startProgress } from "../progress.ts";
import { commandOf, limitsOf, type TrainFlags } from "./flags.ts";

/** Users' instances stay whole up to this many times the size of generated ones. */
const WHOLE_SIZE_FACTOR = 2;
const INTERRUPTED = 130;

export async function runTrain(problem: PolicyProblemName, flags: TrainFlags): Promise<void> {
  const out = flags.out.replace(/\.safetensors$/, "");
  if (flags.native) requireNativePackage();
  const from = flags.from === undefined ? null : await readModelFor(problem, flags.from, STRUCTURE2VEC);
  const source = await sourceOf(problem, flags);
  await prepareOutput(out, flags.force);
  if (flags.restart) await rm(checkpointFile(out), { force: true });

  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interruption.abort());
  const progress = startProgress(`train ${problem}`);
  const result = await train({
    ...flags,
    source,
    from,
    out,
    ...limitsOf(flags),
    signal: interruption.signal,
    card: { command: commandOf(problem, flags), trainingData: describe(source) },
    onResume: ({ step }) => console.error(`Resuming from step ${step} of ${checkpointFile(out)}.`),
    onProgress(fraction, { step, curve, best }) {
      const ratios = `validation ratio ${curve[curve.length - 1].ratio.toFixed(4)}, best ${best.ratio.toFixed(4)}`;
      progress.update(fraction, `step ${step}, ${ratios}`);
    },
  }).finally(() => progress.stop());
  if (!result) {
    console.error(`Stopped, and saved in ${checkpointFile(out)}. Repeat the command to go on.`);
    process.exitCode = INTERRUPTED;
    return;
  }
  await plotLearningCurve(`${out}.svg`, {
    title: `Training ${basename(out)}`,
    // An untrained start would flatten the rest of the curve.
    points: from ? result.curve : result.curve.slice(1),
    levels: [result.rule],
  });
  console.log(`Wrote ${modelFile(out)} and ${out}.svg.\n${verdict(result, from?.name)}`);
}

async function sourceOf(
  problem: PolicyProblemName,
  { data, format, family, sizes }: TrainFlags,
): Promise<Source> {
  if (data === undefined) return generatedSource(problem, family, sizes);
  const [least, most] = PROBLEMS[problem].policy.recipe.sizes;
  const examples = await readDataset(problem, data, format ? { format } : {});
  return { problem, sizes: sizes ?? [least, WHOLE_SIZE_FACTOR * most], families: [], examples };
}

function describe({ sizes: [least, most], families, examples }: Source): string {
  return examples.length > 0
    ? `${examples.length} instances, some held out, cut to size ${most} at most`
    : `generated, of size ${least} to ${most}: ${[...new Set(families)].join(", ")}`;
}

function verdict({ instances, ratio, startRatio, gain, rule }: TrainResult, startName?: string): string {
  const start =
    startName === undefined ? "the untrained network" : `the model it started from (${startName})`;
  const isBetter = gain.mean > gain.margin;
  const doubt = gain.mean > 0 ? ": the gain is within the noise" : "";
  return [
    `Ratio to the search's answers on ${instances} validation instances (lower is better):`,
    `  ${ratio.toFixed(4)}  the new model`,
    `  ${startRatio.toFixed(4)}  ${start}`,
    `  ${rule.ratio.toFixed(4)}  the best hand-written rule (${rule.name})`,
    isBetter ? `The new model is better than ${start}.` : `The new model is no better than ${start}${doubt}.`,
  ].join("\n");
}
