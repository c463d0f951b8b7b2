import type { FamilyName } from "../../shared/colgen/families/index.ts";
import { FEATURE_VERSION } from "../../shared/columns/network/features.ts";
import { architectureOf, type SelectorArchitecture, shapeOf } from "../../shared/columns/network/predict.ts";
import { bipartiteShapes } from "../../shared/nn/bipartite.ts";
import type { Model, ModelContent, Parameters } from "../../shared/nn/model.ts";
import { decodeModel, encodeModel } from "../../shared/nn/weights.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { Random } from "../../shared/support/random.ts";
import { randomParameters } from "../runtime/parameters.ts";
import type { Example } from "./example.ts";
import { fit } from "./fit.ts";
import type { LabelTask } from "./label-thread.ts";
import { labelRuns } from "./labelling.ts";
import { measure } from "./metrics.ts";
import { shardFile } from "./shards.ts";

const WIDTH = 24;
/** Lower from a trained start, which a few runs should adjust and not undo. */
const LEARNING_RATES = { fresh: 3e-3, warm: 1e-3 };
const FIRST_THRESHOLD = 0.7;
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

/** The stages of a training take their deadlines as shares of its whole time. */
export class Training {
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
