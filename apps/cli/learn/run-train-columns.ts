import { basename } from "node:path";
import { modelFile, prepareOutput, readModelFor, writeModel } from "../../../node/models.ts";
import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { removeShards } from "../../../trainer/selector/shards.ts";
import { trainSelector } from "../../../trainer/selector/train.ts";
import { startProgress } from "../progress.ts";

const METRIC_NAMES: Record<string, string> = {
  recall: "recall",
  trueNegativeRate: "true-negative rate",
  precision: "precision",
  balancedAccuracy: "balanced accuracy",
  dualError: "of the look-ahead's error in the duals is left",
  startBalancedAccuracy: "balanced accuracy of the model that it started from",
};

export interface TrainColumnsFlags {
  out: string;
  data?: string;
  family?: FamilyName;
  features?: boolean;
  from?: string;
  plain?: boolean;
  minutes: number;
  seed: number;
  threads: number;
  shards?: string;
  force: boolean;
}

export async function runTrainColumns(flags: TrainColumnsFlags): Promise<void> {
  const { data, plain = false } = flags;
  const out = flags.out.replace(/\.safetensors$/, "");
  const from = flags.from ?? (data && (plain ? "columns-paper" : "columns"));
  const start = from ? await readModelFor("columns", from) : undefined;
  await prepareOutput(out, flags.force);
  const shards = flags.shards ?? `${out}.shards`;

  const progress = startProgress("train columns");
  const content = await trainSelector({
    ...flags,
    log: data,
    plain,
    start,
    shards,
    processes: flags.threads,
    command: commandOf(flags),
    onProgress: progress.update,
  }).finally(progress.stop);
  await writeModel(out, content);
  if (flags.shards === undefined) await removeShards(shards);

  const figures = Object.entries(content.card.validation);
  console.log(`Wrote ${modelFile(out)}, trained on ${content.card.trainingData}.`);
  console.log(
    figures.length > 0 ? "On the runs held out:" : "Validation needs a log of two instances or more.",
  );
  for (const [name, value] of figures)
    console.log(`  ${(100 * value).toFixed(1).padStart(5)}%  ${METRIC_NAMES[name]}`);
}

/** `/models` shows the card to anyone, so paths are cut to their last part. */
function commandOf({
  data,
  family,
  features,
  from,
  plain,
  minutes,
  seed,
  threads,
  out,
}: TrainColumnsFlags): string {
  const words = Object.entries({ data, family, features, from, plain, minutes, seed, threads })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name} ${basename(String(value))}`));
  return `edgewise train columns ${words.join(" ")} --out models/${basename(out)}`;
}
