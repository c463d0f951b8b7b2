import { defaultsOf, type ParameterTable } from "../problems/parameters.ts";
import type { Schedule, SearchContext, SearchState } from "../problems/stage.ts";
import { Random } from "../support/random.ts";
import type { Work } from "../support/work.ts";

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
}

/** Runs the schedules of one request, and keeps their accounts. */
export class StageRunner<Parameters = Record<string, number>> implements SearchContext<Parameters> {
  readonly random: Random;
  readonly parameters: Parameters;
  /** The state that a stage last worked on. */
  state: SearchState | null = null;
  private readonly without: readonly string[];
  private readonly reports = new Map<string, StageReport>();

  constructor(table: ParameterTable, seed: number, { without = [], parameters }: SearchSettings = {}) {
    this.random = new Random(seed);
    this.parameters = { ...defaultsOf(table), ...parameters } as Parameters;
    this.without = without;
  }

  /** In the order in which the stages first ran. */
  get stages(): StageReport[] {
    return [...this.reports.values()];
  }

  run<State extends SearchState>(schedule: Schedule<State, Parameters>, state: State, budget: Work): void {
    const work = budget.slowed(state.slowdown ?? 1);
    for (const { stage, share } of schedule) {
      if (work.exhausted || state.closed) return;
      if (this.without.includes(stage.name) || stage.applies?.(state, this.parameters, work) === false)
        continue;
      const fraction = Math.min(1, share(this.parameters, state, work));
      if (!(fraction > 0)) continue;
      const { value, bound } = state;
      const { usedMs } = budget;
      this.state = state;
      stage.run(state, this.parameters, work.share(fraction));
      this.record(stage.name, budget.usedMs - usedMs, change(value, state.value), change(bound, state.bound));
    }
  }

  record(name: string, usedMs: number, gain = 0, boundGain = 0): void {
    const report = this.reports.get(name) ?? { name, usedMs: 0, gain: 0, boundGain: 0 };
    this.reports.set(name, report);
    report.usedMs += usedMs;
    report.gain += gain;
    report.boundGain += boundGain;
  }
}

/** A first solution or bound has nothing to be measured against, and counts as 0. */
function change(before: number, after: number): number {
  const size = Math.abs(after - before);
  return Number.isFinite(size) ? size : 0;
}
