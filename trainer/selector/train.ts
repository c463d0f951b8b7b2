import { mkdir } from "node:fs/promises";
import { startNodeBackend } from "../../node/backend.ts";
import { FAMILIES } from "../../shared/colgen/families/index.ts";
import type { ModelContent } from "../../shared/nn/model.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { learnFromGenerators } from "./from-generators.ts";
import { learnFromLog } from "./from-log.ts";
import { indexLog } from "./log.ts";
import { TRAINING_SIZES } from "./runs.ts";
import { type Outcome, Training, type TrainingOptions } from "./training.ts";

/** Fits the graph network to the expert's labels, and the control layer to the counted work of whole runs. */
export async function trainSelector(options: TrainingOptions): Promise<Outcome & { content: ModelContent }> {
  await startNodeBackend();
  const { log } = options;
  const index = log === undefined ? null : await indexLog(log);
  await mkdir(options.shards, { recursive: true });
  const training = new Training(options, index ? index.featureCount : familyFeatureCount(options));
  const outcome = await (log && index ? learnFromLog(training, log, index) : learnFromGenerators(training));
  return { ...outcome, content: await training.finish(outcome) };
}

function familyFeatureCount({ family, features }: TrainingOptions): number {
  if (!features) return 0;
  const problem = family && FAMILIES[family].generate(TRAINING_SIZES[family][0], 0);
  if (problem?.features) return problem.features(problem.initialColumns[0]).length;
  throw new EdgewiseError("invalid", "no-features", "--features needs --family.");
}
