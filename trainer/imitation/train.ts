import { mkdir } from "node:fs/promises";
import { FEATURE_VERSION } from "../../shared/columns/features.ts";
import { architectureOf, type SelectorArchitecture, shapeOf } from "../../shared/columns/network.ts";
import { bipartiteShapes } from "../../shared/nn/bipartite.ts";
import type { Model, ModelContent, Parameters } from "../../shared/nn/model.ts";
import { decodeModel, encodeModel } from "../../shared/nn/weights.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { Random } from "../../shared/support/random.ts";
import { FAMILIES } from "../colgen/families/index.ts";
import { startNodeBackend } from "../runtime/backend.ts";
import { randomParameters } from "../runtime/parameters.ts";
import type { Example } from "./example.ts";
import { fit } from "./fit.ts";
import type { LabelTask } from "./label-thread.ts";
import { labelRuns } from "./labelling.ts";
import { indexLog, type LogIndex } from "./log.ts";
import { measure } from "./metrics.ts";
import { type FamilyName, plannedRun, TRAINING_SIZES } from "./runs.ts";
import { shardFile } from "./shards.ts";
import { fastestThreshold } from "./threshold.ts";

const WIDTH = 32;
/** Lower from a trained start, which a few runs should adjust and not undo. */
const LEARNING_RATES = { fresh: 3e-3, warm: 1e-3 };
const FIRST_THRESHOLD = 0.7;
/** Keeps the seeds of training instances apart from the small ones that people type and benchmarks use. */
const SEED_RANGE = 1_000_000;
/** What fits in about a gigabyte at the sizes that the expert can label. */
const MOST_RUNS_A_ROUND = 250;
const MOST_LOGGED_EXAMPLES = 4000;
const MOST_EXAMPLES_A_LOGGED_RUN = 60;
/** One run to learn from, and one to validate on. */
const LEAST_RUNS = 2;
const ROUNDING = 1e-6;

export interface TrainingOptions {
  /** A log of iterations. Without it, the trainer generates instances and runs them itself. */
  log?: string;
  family?: FamilyName;
  /** With `family`, also reads that family's own features. A log's features are always read. */
  features?: boolean;
  plain: boolean;
  start?: Model;
  minutes: number;
  seed: number;
  processes: number;
  /** Where labelled runs are kept. */
  shards: string;
  command: string;
  onProgress?(fraction: number, status: string): void;
}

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
  const runOf = (round: number, at: number) => plannedRun(families, (3 * seed + round + 1) * SEED_RANGE, at);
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
  const { plain } = training.architecture;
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
  throw new EdgewiseError("invalid", "no-features", "--features needs --family vrptw or --family crew.");
}

/** The stages of a training take their deadlines as shares of its whole time. */
class Training {
  readonly options: TrainingOptions;
  readonly architecture: SelectorArchitecture;
  readonly random: Random;
  private readonly parameters: Parameters;
  private readonly firstParameters: Parameters;
  private readonly startedAt = performance.now();
  /** Whole runs go to one side or the other: iterations of one run are too alike to validate each other. */
  private readonly taught: Example[][] = [];
  private readonly heldOut: Example[][] = [];

  constructor(options: TrainingOptions, ownFeatures: number) {
    const { plain, start, seed } = options;
    const inherited = start
      ? architectureOf(start)
      : { width: WIDTH, threshold: plain ? 0.5 : FIRST_THRESHOLD, plain };
    this.options = options;
    this.architecture = { ...inherited, kind: "bipartite", ownFeatures };
    this.random = new Random(seed);
    this.parameters = randomParameters(bipartiteShapes(shapeOf(this.architecture)), this.random);
    for (const [name, { values }] of Object.entries(this.parameters)) {
      // The caller's features are the last inputs, so a start that lacks them just gives them no weight.
      if (start) values.fill(0).set(start.parameters[name].values.subarray(0, values.length));
      // An untrained selector leaves the look-ahead's duals as they are.
      else if (name.startsWith("row.output")) values.fill(0);
    }
    this.firstParameters = structuredClone(this.parameters);
  }

  /** Returns the share of the time that has gone. */
  report(status: string): number {
    const fraction = (performance.now() - this.startedAt) / (60_000 * this.options.minutes);
    this.options.onProgress?.(fraction, status);
    return fraction;
  }

  async label(
    until: number,
    runAt: (at: number) => { name: string; source: LabelTask["source"] } | undefined,
  ) {
    const { shards, processes } = this.options;
    const inputs = this.architecture;
    const taskAt = (at: number) => {
      const run = runAt(at);
      return run && { shard: shardFile(shards, run.name, inputs), inputs, source: run.source };
    };
    const goOn = (started: number) =>
      this.report(`labelling run ${started + 1}`) < until || started < LEAST_RUNS;
    const runs = (await labelRuns(taskAt, { processes, goOn })).filter((run) => run.length > 0);
    for (const [at, run] of runs.entries()) (at % 5 === 1 ? this.heldOut : this.taught).push(run);
    if (this.taught.length > 0) return;
    throw new EdgewiseError(
      "invalid",
      "nothing-to-learn",
      "No iteration has two improving candidates to choose from.",
    );
  }

  fit(until: number): void {
    const from = this.report("fitting");
    // Labelling may overrun, and its labels are of no use unless they are learned.
    const span = Math.max(until - from, 0.1);
    const shape = shapeOf(this.architecture);
    fit(this.parameters, this.taught, {
      shape,
      random: this.random,
      learningRate: this.options.start ? LEARNING_RATES.warm : LEARNING_RATES.fresh,
      elapsed: () => (this.report("fitting") - from) / span,
    });
  }

  model(): Model {
    return { ...this.content(""), name: "trainee", sha256: "", bytes: 0 };
  }

  /** Validates the weights as they are stored, after quantisation. */
  async finish(source: string): Promise<ModelContent> {
    const counts = `${this.taught.flat().length} iterations of ${this.taught.length} runs`;
    const content = this.content(
      `${source}: ${counts}, labelled by the MILP expert; ${this.heldOut.length} runs held out`,
    );
    if (this.heldOut.length === 0) return content;
    const stored = await decodeModel("trainee", await encodeModel(content));
    const examples = this.heldOut.flat();
    const validation: Record<string, number> = measure(stored, examples);
    // Moves that lead away from the end on unseen runs were learned by heart, and would slow callers down.
    if (validation.dualError > 1 + ROUNDING) {
      for (const part of ["weight", "bias"]) this.parameters[`row.output.${part}`].values.fill(0);
      return this.finish(source);
    }
    if (this.options.start) {
      validation.startBalancedAccuracy = measure(
        { ...stored, parameters: this.firstParameters },
        examples,
      ).balancedAccuracy;
    }
    return { ...content, card: { ...content.card, validation } };
  }

  private content(trainingData: string): ModelContent {
    const { command, seed } = this.options;
    const trainingSeconds = Math.round((performance.now() - this.startedAt) / 1000);
    return {
      problem: "columns",
      architecture: { ...this.architecture },
      featureVersion: FEATURE_VERSION,
      card: { command, seed, trainingData, trainingSeconds, validation: {} },
      parameters: this.parameters,
    };
  }
}
