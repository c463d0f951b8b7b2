import { mkdir } from "node:fs/promises";
import { startNodeBackend } from "../../node/backend.ts";
import { FAMILIES, type FamilyName } from "../../shared/colgen/families/index.ts";
import type { Model, ModelContent } from "../../shared/nn/model.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { indexLog, type LogIndex } from "./log.ts";
import { plannedRun, TRAINING_SIZES } from "./runs.ts";
import { fastestThreshold } from "./threshold.ts";
import { Training, type TrainingOptions } from "./training.ts";

/** Keeps the seeds of training instances apart from the small ones that people type and benchmarks use. */
const SEED_RANGE = 1_000_000;
/** What fits in about a gigabyte at the sizes that the expert can label. */
const MOST_RUNS_A_ROUND = 250;
const MOST_LOGGED_EXAMPLES = 4000;
const MOST_EXAMPLES_A_LOGGED_RUN = 60;

/** Labels iterations with the expert and fits the selector to them. */
export async function trainSelector(options: TrainingOptions): Promise<ModelContent> {
  await startNodeBackend();
  const index = options.log === undefined ? null : await indexLog(options.log);
  await mkdir(options.shards, { recursive: true });
  const training = new Training(options, index ? index.featureCount : familyFeatureCount(options));
  const source = await (index ? learnFromLog(training, index) : learnFromGenerated(training));
  return training.finish(source);
}

async function learnFromLog(training: Training, { runs }: LogIndex): Promise<string> {
  const file = training.options.log as string;
  const count = Math.min(MOST_EXAMPLES_A_LOGGED_RUN, Math.ceil(MOST_LOGGED_EXAMPLES / runs.length));
  const order = training.random.shuffle([...runs]).slice(0, MOST_LOGGED_EXAMPLES);
  await training.label(0.6, (at) => {
    const run = order[at];
    return run && { name: `${run.digest.slice(0, 24)}-${count}`, source: { file, lines: run.lines, count } };
  });
  training.fit(1);
  return `a log of ${runs.length} runs`;
}

/** The look-ahead steers the first round of runs. The selector steers the second, and learns where it goes. */
async function learnFromGenerated(training: Training): Promise<string> {
  const { family, seed, start } = training.options;
  const families = family ? [family] : (Object.keys(FAMILIES) as FamilyName[]);
  const { plain } = training.architecture;
  const runOf = (round: number, at: number) => {
    const run = plannedRun(families, (3 * seed + round + 1) * SEED_RANGE, at);
    // The paper's network is meant for runs without advice, so it learns from those alone.
    return { ...run, advised: run.advised && !plain };
  };
  const labelRound = (round: number, until: number, model: Model | null) =>
    training.label(until, (at) => {
      const run = runOf(round, at);
      return at < MOST_RUNS_A_ROUND
        ? { name: `${run.family}-${run.seed}`, source: { ...run, model } }
        : undefined;
    });

  await labelRound(0, 0.2, start ? training.model() : null);
  training.fit(0.35);
  await labelRound(1, 0.55, training.model());
  // The paper's network keeps the paper's threshold of one half.
  training.fit(plain ? 1 : 0.85);
  const goOn = () => !plain && training.report("timing thresholds") < 1;
  const threshold = await fastestThreshold(training.model(), (at) => runOf(2, at), goOn);
  if (threshold !== undefined) training.architecture.threshold = threshold;
  return `generated ${families.map((name) => `${name} ${TRAINING_SIZES[name].join("-")}`).join(", ")}`;
}

function familyFeatureCount({ family, features }: TrainingOptions): number {
  if (!features) return 0;
  const problem = family && FAMILIES[family].generate(TRAINING_SIZES[family][0], 0);
  if (problem?.features) return problem.features(problem.initialColumns[0]).length;
  throw new EdgewiseError("invalid", "no-features", "--features needs --family.");
}
