import { existsSync, readFileSync } from "node:fs";
import { type LearnedOptions, learnedStrategy } from "../../../node/colgen/learned.ts";
import { writeWhole } from "../../../node/files.ts";
import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import { generateColumns, type LoopResult } from "../../../shared/colgen/loop.ts";
import {
  expertSelection,
  noSelection,
  randomSelection,
  sortSelection,
} from "../../../shared/colgen/strategies.ts";
import type { Strategy } from "../../../shared/colgen/strategy.ts";
import { sum } from "../../support/statistics.ts";
import type { Case, Group } from "./cases.ts";

/** A run shorter than this is made three times, and the middle one counts. */
const SHORT_MS = 500;

const LEARNED = {
  Default: { advice: "all" },
  "Default, in process": { advice: "all", url: undefined },
  "GNN-S": { advice: "none" },
  "GNN-S with pricing duals": { advice: "duals" },
  "GNN-S with drop": { advice: "drop" },
  "Plain GNN": { advice: "none", model: "columns-paper" },
  "Classical without advice": { advice: "none", method: "classical" },
  Classical: { advice: "all", method: "classical" },
} satisfies Record<string, LearnedOptions>;

const SMOOTHING = { "Smoothing 0": 0, "Smoothing 0.5": 0.5, "Smoothing 0.8": 0.8 };

export type Variant =
  | keyof typeof LEARNED
  | keyof typeof SMOOTHING
  | "Without convexity fields"
  | "Baseline"
  | "NO-S"
  | "MILP-S"
  | "Sort-S"
  | "Rand-S";

export type Outcome = Pick<
  LoopResult,
  "optimal" | "objective" | "bound" | "iterations" | "pivots" | "columnsAdded" | "ms"
>;

export interface RunnerOptions {
  url: string;
  /** Each result is saved here as it ends, and those found here are not measured again. */
  results?: string;
  /** Nothing new starts after this long. */
  minutes: number;
}

/** Measures each thing once, however many tables show it. */
export class Runner {
  readonly url: string;
  private readonly file: string | undefined;
  private readonly deadline: number;
  private readonly saved: Record<string, unknown>;
  private readonly optima = new Map<string, number[]>();

  constructor({ url, results, minutes }: RunnerOptions) {
    this.url = url;
    this.file = results;
    this.deadline = performance.now() + 60_000 * minutes;
    this.saved = results && existsSync(results) ? JSON.parse(readFileSync(results, "utf8")) : {};
  }

  /** Null if time has run out. */
  async once<Result>(key: string, measure: () => Promise<Result>): Promise<Result | null> {
    if (key in this.saved) return this.saved[key] as Result;
    if (performance.now() > this.deadline) return null;
    console.error(key);
    const result = await measure();
    this.saved[key] = result;
    if (this.file) await writeWhole(this.file, JSON.stringify(this.saved, null, 1));
    return result;
  }

  /** One outcome for each case of the group, or null if time ran out before the last. */
  async outcomes(group: Group, variant: Variant): Promise<Outcome[] | null> {
    const outcomes: Outcome[] = [];
    for (const instance of group.cases) {
      const name = `${group.title}, ${instance.name}`;
      const outcome = await this.once(`${name}: ${variant}`, async () => {
        const runs = [await this.solve(group, instance, variant)];
        while (runs.length < 3 && runs[0].ms.total < SHORT_MS)
          runs.push(await this.solve(group, instance, variant));
        return runs.sort((a, b) => a.ms.total - b.ms.total)[runs.length >> 1];
      });
      if (!outcome) return null;
      if (outcome.optimal) this.optima.set(name, [...(this.optima.get(name) ?? []), outcome.objective]);
      // A saved result has null for no bound.
      if (outcome.optimal && (outcome.bound ?? -Infinity) > outcome.objective)
        this.optima.get(name)?.push(outcome.bound);
      outcomes.push(outcome);
    }
    return outcomes;
  }

  /** The largest relative difference between two finished runs of one instance. */
  get disagreement(): number {
    const spreads = [...this.optima.values()].map((values) => Math.max(...values) / Math.min(...values) - 1);
    return Math.max(0, ...spreads.map(Math.abs));
  }

  async solve(group: Group, instance: Case, variant: Variant): Promise<Outcome> {
    const { optimal, objective, bound, iterations, pivots, columnsAdded, ms } = await generateColumns(
      await loadHighs(),
      instance.problem(),
      {
        strategy: await this.strategy(group, variant),
        removal: group.family.removal,
        timeLimitMs: group.timeLimitMs,
      },
    );
    return { optimal, objective, bound, iterations, pivots, columnsAdded, ms };
  }

  private async strategy(group: Group, variant: Variant): Promise<Strategy> {
    const { paper, baseline } = group.family;
    if (variant === "Baseline") return baselineSelection(baseline);
    if (variant === "Smoothing 0" || variant === "Smoothing 0.5" || variant === "Smoothing 0.8") {
      return baselineSelection({ ...baseline, smoothing: SMOOTHING[variant] });
    }
    if (variant === "Without convexity fields") {
      const ask = await learnedStrategy({ url: this.url });
      return ({ convexity, pricedAt, exactPricing, skipSolves, ...released }) => ask(released);
    }
    if (variant === "NO-S") return noSelection(paper);
    if (variant === "MILP-S") return expertSelection(await loadHighs(), paper);
    if (variant !== "Sort-S" && variant !== "Rand-S")
      return learnedStrategy({ url: this.url, ...LEARNED[variant] });
    const learned = (await this.outcomes(group, "GNN-S")) ?? [];
    const count = Math.ceil(
      sum(learned.map((run) => run.columnsAdded)) / sum(learned.map((run) => run.iterations)),
    );
    return variant === "Sort-S" ? sortSelection(paper, count) : randomSelection(paper, count, 0);
  }
}
