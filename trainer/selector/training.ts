import type { FamilyName } from "../../shared/colgen/families/index.ts";
import { FEATURE_VERSION } from "../../shared/columns/network/features.ts";
import {
  architectureOf,
  type SelectorArchitecture,
  selectorShapes,
  shapeOf,
} from "../../shared/columns/network/predict.ts";
import type { Model, ModelContent, Parameters } from "../../shared/nn/model.ts";
import { decodeModel, encodeModel } from "../../shared/nn/weights.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { Random } from "../../shared/support/random.ts";
import { randomParameters } from "../runtime/parameters.ts";
import type { Example } from "./example.ts";
import { fit } from "./fit.ts";
import type { Tally } from "./judge.ts";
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
  /** Leaves the graph network as it is. */
  control?: boolean;
  start?: Model;
  minutes: number;
  seed: number;
  processes: number;
  /** Where labelled runs are kept. */
  shards: string;
  command: string;
  onProgress?(fraction: number, status: string): void;
}

export interface Outcome {
  source: string;
  /** Of runs that nothing was trained on, by who steered them. */
  tallies?: Record<string, Tally>;
  /** Nothing beat the starting weights, which are therefore the result. */
  keptStart?: boolean;
}

/** Whole runs go to one side or the other: iterations of one run are too alike to validate each other. */
export function isHeldOut(run: number): boolean {
  return run % 5 === 1;
}

/** The stages of a training take their deadlines as shares of its whole time. */
export class Training {
  readonly options: TrainingOptions;
  architecture: SelectorArchitecture;
  readonly random: Random;
  private parameters: Parameters;
  private readonly startedAt = performance.now();
  private readonly taught: Example[][] = [];
  private readonly heldOut: Example[][] = [];

  constructor(options: TrainingOptions, ownFeatures: number) {
    const { plain, start, seed } = options;
    const inherited = start
      ? architectureOf(start)
      : { width: WIDTH, threshold: plain ? 0.5 : FIRST_THRESHOLD, plain, rowFeatures: 0 };
    this.options = options;
    this.architecture = { ...inherited, kind: "bipartite", ownFeatures, control: !inherited.plain };
    this.random = new Random(seed);
    this.parameters = randomParameters(selectorShapes(this.architecture), this.random);
    for (const [name, { values }] of Object.entries(this.parameters)) {
      // The caller's features are the last inputs, so a start that lacks them just gives them no weight.
      if (start) values.fill(0).set(start.parameters[name]?.values.subarray(0, values.length) ?? []);
      // An untrained selector leaves the proximal step's duals and the parameters as they are.
      else if (/^(row.output|control)/.test(name)) values.fill(0);
    }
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
    for (const [at, run] of (await labelRuns(taskAt, { processes, goOn })).entries()) {
      if (run.length > 0) (isHeldOut(at) ? this.heldOut : this.taught).push(run);
    }
    if (this.taught.length === 0) this.taught.push(...this.heldOut.splice(0));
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
    const network = Object.entries(this.parameters).filter(([name]) => /^(row|column)\./.test(name));
    fit(Object.fromEntries(network), this.taught, {
      shape,
      random: this.random,
      learningRate: this.options.start ? LEARNING_RATES.warm : LEARNING_RATES.fresh,
      elapsed: () => (this.report("fitting") - from) / span,
    });
    // Moves that lead away from the end on unseen runs were learned by heart, and would slow callers down.
    if ((measure(this.model(), this.heldOut.flat()).dualError ?? 0) > 1 + ROUNDING) {
      for (const part of ["weight", "bias"]) this.parameters[`row.output.${part}`].values.fill(0);
    }
  }

  /** A copy of the weights as they stand. */
  model(): Model {
    return { ...structuredClone(this.content("")), name: "trainee", sha256: "", bytes: 0 };
  }

  /** The weights as they are served, after quantisation. */
  async stored(): Promise<Model> {
    return decodeModel("trainee", await encodeModel(this.content("")));
  }

  adopt(model: Model): void {
    this.architecture = architectureOf(model);
    this.parameters = structuredClone(model.parameters);
  }

  async finish({ source, tallies = {}, keptStart }: Outcome): Promise<ModelContent> {
    const { start, control } = this.options;
    const labelled = `${this.taught.flat().length} iterations of ${this.taught.length} runs, labelled by the MILP expert; ${this.heldOut.length} runs held out`;
    const inherited = start?.card.trainingData;
    const data =
      this.taught.length > 0
        ? `${source}: ${labelled}`
        : control
          ? `${source}; the graph network from ${inherited}`
          : source;
    const content = this.content(keptStart && inherited ? inherited : data);
    const validation: Record<string, number> =
      this.heldOut.length > 0 ? measure(await this.stored(), this.heldOut.flat()) : {};
    for (const [rival, { pivots, rounds }] of Object.entries(tallies)) {
      Object.assign(validation, { [`${rival} pivots`]: pivots, [`${rival} rounds`]: rounds });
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
