import type { Features } from "../nn/strategy.ts";
import { defaultsOf, type ParameterTable } from "../problems/parameters.ts";
import type { Schedule, SearchContext, SearchState } from "../problems/stage.ts";
import { Random } from "../support/random.ts";
import type { Work } from "../support/work.ts";
import type { Steering } from "./steering.ts";

const DECISIONS = "strategy";
const DECISION_NS = 25_000;
/** The most of a budget that deciding may take, and the least that must be left for a decision to be made. */
const DECIDING_SHARE = 0.02;
const LEAST_STAKE = 0.05;
/** Smaller shares of the objective look alike to a strategy. */
const NEGLIGIBLE = 1e-5;

/** What one stage spent and gained over all its turns. Gains are in the objective's units. */
export interface StageReport {
  name: string;
  usedMs: number;
  gain: number;
  boundGain: number;
}

/** Changes to a problem's search, for benchmarks and tuning. */
export interface SearchSettings {
  /** Stages to switch off. */
  without?: readonly string[];
  parameters?: Record<string, number>;
  /** In place of the strategy network. */
  steering?: Steering;
}

/** Runs the schedules of one request, and keeps their accounts. */
export class StageRunner<Parameters = Record<string, number>> implements SearchContext<Parameters> {
  readonly random: Random;
  readonly parameters: Parameters;
  /** The state that a stage last worked on. */
  state: SearchState | null = null;
  private readonly without: readonly string[];
  private readonly reports = new Map<string, StageReport>();

  private readonly steering?: Steering;
  private readonly budgetMs: number;
  /** What all stages so far have spent and gained, and what the last one gained. */
  private readonly history = { usedMs: 0, gain: 0, lastGain: 0 };

  constructor(table: ParameterTable, seed: number, settings: SearchSettings = {}, budgetMs = 0) {
    this.random = new Random(seed);
    this.parameters = (settings.steering?.values ?? {
      ...defaultsOf(table),
      ...settings.parameters,
    }) as Parameters;
    this.without = settings.without ?? [];
    this.steering = settings.steering;
    this.budgetMs = budgetMs;
  }

  get hasDecided(): boolean {
    return this.reports.has(DECISIONS);
  }

  /** In the order in which the stages first ran. */
  get stages(): StageReport[] {
    return [...this.reports.values()];
  }

  run<State extends SearchState>(schedule: Schedule<State, Parameters>, state: State, budget: Work): void {
    const work = budget.slowed(state.slowdown ?? 1);
    let changed = true;
    for (const { stage, share } of schedule) {
      if (work.exhausted || state.closed) return;
      if (changed && state.features) this.consult(() => this.describe(state), budget);
      changed = false;
      if (this.without.includes(stage.name) || stage.applies?.(state, this.parameters, work) === false)
        continue;
      const fraction = Math.min(1, share(this.parameters, state, work));
      if (!(fraction > 0)) continue;
      const { value, bound } = state;
      const { usedMs } = budget;
      this.state = state;
      changed = true;
      stage.run(state, this.parameters, work.share(fraction));
      this.record(stage.name, budget.usedMs - usedMs, change(value, state.value), change(bound, state.bound));
    }
  }

  /** Lets the strategy set the parameters, if enough is at stake and deciding stays within its share. */
  consult(describe: () => Features, work: Work): void {
    const { steering, budgetMs } = this;
    const decidingMs = (this.reports.get(DECISIONS)?.usedMs ?? 0) + DECISION_NS / 1e6;
    if (!steering || work.remainingMs < LEAST_STAKE * budgetMs || decidingMs > DECIDING_SHARE * budgetMs)
      return;
    const features = describe();
    steering.decide(
      { ...features, workPerItem: Math.log(work.remainingMs) - features.size },
      work.remainingMs,
    );
    work.spend(DECISION_NS);
    this.record(DECISIONS, DECISION_NS / 1e6);
  }

  /** Reports work that is done outside the schedules. */
  account<Result>(name: string, work: Work, run: () => Result): Result {
    const { usedMs } = work;
    const result = run();
    this.record(name, work.usedMs - usedMs);
    return result;
  }

  private describe(state: SearchState): Features {
    const { value, bound } = state;
    const magnitude = (amount: number): number =>
      Math.log(Math.min(1, NEGLIGIBLE + (Math.abs(amount / value) || 0)));
    const { usedMs, gain, lastGain } = this.history;
    return {
      ...state.features?.(),
      spent: usedMs / this.budgetMs,
      openGap: magnitude(value - bound),
      gainSoFar: magnitude(gain),
      lastGain: magnitude(lastGain),
    };
  }

  private record(name: string, usedMs: number, gain = 0, boundGain = 0): void {
    const report = this.reports.get(name) ?? { name, usedMs: 0, gain: 0, boundGain: 0 };
    this.reports.set(name, report);
    report.usedMs += usedMs;
    report.gain += gain;
    report.boundGain += boundGain;
    this.history.usedMs += usedMs;
    this.history.gain += gain;
    if (name !== DECISIONS) this.history.lastGain = gain;
  }
}

/** A first solution or bound has nothing to be measured against, and counts as 0. */
function change(before: number, after: number): number {
  const size = Math.abs(after - before);
  return Number.isFinite(size) ? size : 0;
}
