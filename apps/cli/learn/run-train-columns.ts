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
  dualError: "of the proximal step's error in the duals is left",
};

const RIVAL_NAMES: Record<string, string> = {
  trained: "the trained weights",
  start: "the starting weights",
  shipped: "the shipped model",
  lastDuals: "the shipped model, from the last instance's duals",
  everything: "adding every improving column",
  smoothing: "no convexity rows:",
  solving: "convexity rows, a solve each round:",
  pricing: "convexity rows and skipSolves:",
};

export interface TrainColumnsFlags {
  out: string;
  data?: string;
  family?: FamilyName;
  features?: boolean;
  from?: string;
  plain?: boolean;
  control?: boolean;
  minutes: number;
  seed: number;
  threads: number;
  shards?: string;
  force: boolean;
}

export async function runTrainColumns(flags: TrainColumnsFlags): Promise<void> {
  const { data, plain = false } = flags;
  const out = flags.out.replace(/\.safetensors$/, "");
  const from = flags.from ?? ((data || flags.control) && (plain ? "columns-paper" : "columns"));
  const start = from ? await readModelFor("columns", from) : undefined;
  await prepareOutput(out, flags.force);
  const shards = flags.shards ?? `${out}.shards`;

  const progress = startProgress("train columns");
  const { content, tallies, keptStart } = await trainSelector({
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

  console.log(
    keptStart
      ? `Nothing beat the starting weights, so ${modelFile(out)} holds those.`
      : `Wrote ${modelFile(out)}, trained on ${content.card.trainingData}.`,
  );
  const figures = Object.entries(content.card.validation).filter(([name]) => name in METRIC_NAMES);
  if (figures.length > 0) console.log("On the runs held out:");
  for (const [name, value] of figures)
    console.log(`  ${(100 * value).toFixed(1).padStart(5)}%  ${METRIC_NAMES[name]}`);
  if (!tallies) {
    if (data)
      console.log(
        "No run could be replayed, since no first master has an optimum. Log its artificial columns too.",
      );
    return;
  }
  console.log(`${data ? "Replaying the log" : "On new instances"}:\n    pivots    rounds      work`);
  for (const [rival, { pivots, rounds, work }] of Object.entries(tallies)) {
    const cells = [pivots, rounds, Math.round(work)].map((count) => String(count).padStart(10)).join("");
    console.log(
      `${cells}  ${rival
        .split(" ")
        .map((word) => RIVAL_NAMES[word])
        .join(" ")}`,
    );
  }
}

/** `/models` shows the card to anyone, so paths are cut to their last part. */
function commandOf({
  data,
  family,
  features,
  from,
  plain,
  control,
  minutes,
  seed,
  threads,
  out,
}: TrainColumnsFlags): string {
  const words = Object.entries({ data, family, features, from, plain, control, minutes, seed, threads })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name} ${basename(String(value))}`));
  return `edgewise train columns ${words.join(" ")} --out models/${basename(out)}`;
}
