/** Trains a strategy in rounds: try perturbed copies on fresh instances, then fit all runs so far. */
import { startNodeBackend } from "../../node/backend.ts";
import { createPool } from "../../node/pool.ts";
import type { ModelCard, ModelContent } from "../../shared/nn/model.ts";
import { architectureOf, STRATEGY_FEATURE_VERSION, valueAt } from "../../shared/nn/strategy.ts";
import { decodeModel, encodeModel } from "../../shared/nn/weights.ts";
import { baseOf, problemNamed } from "../../shared/problems/index.ts";
import { parametersOf } from "../../shared/solve/steering.ts";
import { Random } from "../../shared/support/random.ts";
import { type Interval, mean, meanInterval } from "../runtime/statistics.ts";
import { fitStrategy } from "./fit.ts";
import { untrainedStrategy } from "./start.ts";
import { drawBudget, type Span, type Subjects } from "./subjects.ts";
import type { Arm, Run, Strategy, Trial } from "./trial.ts";

const ROUNDS = 5;
const VALIDATION_SHARE = 0.2;
/** Mirrored pairs of perturbed runs in a trial, and the deviation of a perturbation, in positions. */
const PAIRS = 3;
const EXPLORATION = 0.3;
/** The shares of the budget at which the new strategy is compared with the old one's full budget. */
const SMALLER_BUDGETS = [0.5, 0.25];
const FEWEST_TRIALS = 2;

export interface StrategyOptions {
  problem: string;
  subjects: Subjects;
  readOptions: object;
  budgets: Span;
  from: Strategy | null;
  /** The run ends at whichever of these comes first. A step is one trial. */
  minutes: number;
  steps: number;
  seed: number;
  threads: number;
  card: Pick<ModelCard, "command">;
  /** Ends the learning early. What was learned is still judged and returned. */
  signal: AbortSignal;
  onProgress(fraction: number, trials: number, ratio: number): void;
}

export interface StrategyResult {
  content: ModelContent;
  /** If not, `content` holds the starting weights. */
  improved: boolean;
  /** Over held-out runs, as shares of the objective: how much better than the start, and than the fixed schedule. */
  gain: Interval;
  gainOverFixed: Interval;
  heldOutRuns: number;
  /** In how many of them it was better than the start, and worse. */
  wins: number;
  losses: number;
  /** The least of the tried shares of the budget at which the new strategy was as good as the old one. */
  budgetShare: number;
  /** The objective against the start's, on each round's fresh trials. */
  curve: { step: number; ratio: number }[];
  /** The same runs' best values for a fixed schedule. */
  fixedValues: Record<string, number>;
}

export async function trainStrategy(options: StrategyOptions): Promise<StrategyResult> {
  await startNodeBackend();
  const { subjects, from, seed } = options;
  const problem = baseOf(problemNamed(options.problem));
  const table = parametersOf(problem);
  const random = new Random(seed);
  const trials = new Trials(options, random);
  try {
    let start = from ?? untrainedStrategy(table, [], random);
    let current = start;
    const logged: Run[][] = [];
    const curve: StrategyResult["curve"] = [];
    for (let round = 1; round <= ROUNDS && !options.signal.aborted; round++) {
      const fresh = await trials.until((round / ROUNDS) * (1 - VALIDATION_SHARE), (budgetMs) => ({
        subject: subjects.draw(random, budgetMs),
        arms: exploring(current, start, budgetMs, random),
        probe: 3,
      }));
      const compared = round === 1 ? [] : fresh.map(([own, first]) => own.regret - first.regret);
      trials.ratio = 1 + (mean(compared) || 0);
      curve.push({ step: logged.length, ratio: trials.ratio });
      logged.push(...fresh);
      if (round === 1 && !from)
        start = untrainedStrategy(
          table,
          fresh.flatMap(([{ seen }]) => seen),
          random,
        );
      current = fitStrategy(start, logged);
    }

    const card = {
      ...options.card,
      seed,
      trainingData: subjects.description,
      trainingSeconds: 0,
      validation: {},
    };
    const contentOf = ({ shape, parameters }: Strategy): ModelContent => ({
      problem: problem.name,
      architecture: architectureOf(shape),
      featureVersion: STRATEGY_FEATURE_VERSION,
      parameters,
      card,
    });
    // It is judged as it will be served: quantized.
    const { parameters } = await decodeModel("new", await encodeModel(contentOf(current)));
    const verdict = await validate(trials, options, { ...current, parameters }, start, random);
    const { gain, gainOverFixed, heldOutRuns, wins, losses } = verdict;
    const figures = {
      trials: logged.length,
      heldOutRuns,
      wins,
      losses,
      gain: gain.mean,
      gainMargin: gain.margin,
      gainOverFixed: gainOverFixed.mean,
    };
    card.validation = Object.fromEntries(
      Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(4))]),
    );
    card.trainingSeconds = Math.round(trials.seconds);
    // A few large gains widen the interval, so the sign test may also show that the gain is real.
    const improved =
      gain.mean > gain.margin || (gain.mean > 0 && wins - losses > 1.96 * Math.sqrt(wins + losses));
    const fixed = fitStrategy(untrainedStrategy(table, [], random), from ? [] : logged, true);
    const fixedValues = Object.fromEntries(
      fixed.shape.outputs.map(([name, ...range], at) => [
        name,
        Number(valueAt(fixed.parameters["out.bias"].values[at], range).toPrecision(3)),
      ]),
    );
    return { ...verdict, content: contentOf(improved ? current : start), improved, curve, fixedValues };
  } finally {
    await trials.stop();
  }
}

/** The current weights, the starting ones if they differ, and mirrored perturbations of the current. */
function exploring(strategy: Strategy, start: Strategy, budgetMs: number, random: Random): Arm[] {
  const perturbed = Array.from({ length: PAIRS }).flatMap(() => {
    const offsets = strategy.shape.outputs.map(() => EXPLORATION * random.normal());
    return [offsets, offsets.map((offset) => -offset)].map((each) => ({ strategy, budgetMs, offsets: each }));
  });
  return [...[...new Set([strategy, start])].map((each) => ({ strategy: each, budgetMs })), ...perturbed];
}

async function validate(
  trials: Trials,
  { subjects, from }: StrategyOptions,
  strategy: Strategy,
  start: Strategy,
  random: Random,
): Promise<
  Pick<StrategyResult, "gain" | "gainOverFixed" | "heldOutRuns" | "wins" | "losses" | "budgetShare">
> {
  const shares = [1, ...SMALLER_BUDGETS];
  let index = 0;
  const runs = await trials.until(1, (budgetMs) => ({
    subject: subjects.heldOut(random, budgetMs, index++),
    arms: [
      ...shares.map((share) => ({ strategy, budgetMs: share * budgetMs })),
      ...(from ? [start, null] : [null]).map((other) => ({ strategy: other, budgetMs })),
    ],
  }));
  const gainOf = (arm: number, over: number): Interval =>
    meanInterval(runs.map((run) => (run.at(over) as Run).regret - run[arm].regret));
  return {
    gain: gainOf(0, shares.length),
    gainOverFixed: gainOf(0, -1),
    heldOutRuns: runs.length,
    wins: runs.filter((run) => run[0].regret < run[shares.length].regret).length,
    losses: runs.filter((run) => run[0].regret > run[shares.length].regret).length,
    budgetShare: shares.findLast((_, arm) => gainOf(arm, shares.length).mean >= 0) ?? 1,
  };
}

/** Runs trials on every thread, and keeps the run's progress. */
class Trials {
  ratio = 1;
  private readonly options: StrategyOptions;
  private readonly random: Random;
  private readonly pool: ReturnType<typeof createPool>;
  private readonly startedAt = performance.now();
  private count = 0;

  constructor(options: StrategyOptions, random: Random) {
    this.options = options;
    this.random = random;
    this.pool = createPool(import.meta.url, "./trial-thread", options.threads);
  }

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  private get fraction(): number {
    return Math.max(this.seconds / 60 / this.options.minutes, this.count / this.options.steps);
  }

  /** Until this fraction of the run has passed. The results are in the order in which they were drawn. */
  async until(
    fraction: number,
    draw: (budgetMs: number) => Pick<Trial, "subject" | "arms" | "probe">,
  ): Promise<Run[][]> {
    const { problem, readOptions: options, budgets, threads, signal, onProgress } = this.options;
    const results: Run[][] = [];
    // After an interruption, the validation keeps its proportion to the training that was done.
    const end = signal.aborted ? Math.min(1, this.fraction / (1 - VALIDATION_SHARE)) : fraction;
    const wasAborted = signal.aborted;
    const work = async (): Promise<void> => {
      while (results.length < FEWEST_TRIALS || (this.fraction < end && signal.aborted === wasAborted)) {
        const trial: Trial = {
          problem,
          options,
          seed: this.random.below(2 ** 30),
          ...draw(drawBudget(budgets, this.random)),
        };
        const at = results.push([]) - 1;
        this.count++;
        results[at] = await this.pool.run(trial);
        onProgress(this.fraction, this.count, this.ratio);
      }
    };
    await Promise.all(Array.from({ length: threads }, work));
    return results;
  }

  stop(): Promise<void> {
    return this.pool.destroy();
  }
}
