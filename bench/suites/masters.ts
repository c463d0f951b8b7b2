import { DECOMPOSED_FAMILIES } from "../families/decomposed.ts";
import { sum } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";
import { benchmarkGroups, type Group, generatedGroup } from "./columns/cases.ts";
import { type Outcome, Runner, type RunnerOptions, type Variant } from "./columns/runner.ts";
import { NOT_RUN } from "./columns/tables.ts";
import { RUNNER_FLAGS, verdictOf } from "./columns.ts";

export const flags = RUNNER_FLAGS;

const BY_HAND: Variant[] = ["Smoothing 0", "Smoothing 0.5", "Smoothing 0.8"];

/** Every family against its best hand-written rule, and the default against `classical`. */
export function run(options: BenchOptions & Omit<RunnerOptions, "url">): Promise<string> {
  return withWorker(async ({ url }) => {
    const runner = new Runner({ ...options, url });
    const { flow, design, lotSizing, rosters } = DECOMPOSED_FAMILIES;
    const seeds = options.quick ? [1] : [1, 2, 3];
    const scale = options.quick ? 0.5 : 1;
    const decomposed = [
      generatedGroup("Flow, # commodities", flow, 300 * scale, seeds),
      generatedGroup("Network design, # commodities", design, 200 * scale, seeds),
      generatedGroup("Lot sizing, # items", lotSizing, 200 * scale, seeds),
      generatedGroup("Lot sizing, # items", lotSizing, 40 * scale, seeds),
      generatedGroup("Rosters, # nurses", rosters, 40 * scale, seeds),
    ];
    const { routing, crew, assignment, colouring, cutting } = benchmarkGroups(options);
    const others = [routing, crew, assignment, colouring, cutting].map((group) => ({
      ...group,
      cases: group.cases.slice(0, seeds.length),
    }));
    // So that neither side pays for compiling.
    for (const group of [generatedGroup("", lotSizing, 60, [0]), generatedGroup("", crew.family, 60, [0])]) {
      for (const variant of ["Baseline", "Default", "Without convexity fields"] as const)
        await runner.solve(group, group.cases[0], variant);
    }

    const rows: Cell[][] = [];
    const gains: number[] = [];
    for (const group of [...decomposed, ...others]) {
      const byHand = await fastest(runner, group, decomposed.includes(group) ? BY_HAND : ["Baseline"]);
      const told = await runner.outcomes(group, "Default");
      const untold = group.cases[0].problem().convexity
        ? await runner.outcomes(group, "Without convexity fields")
        : told;
      const classical = await runner.outcomes(group, "Classical");
      if (!byHand || !told || !untold || !classical) {
        rows.push([group.title, NOT_RUN]);
        continue;
      }
      const solves = (outcomes: Outcome[]) => sum(outcomes.map(({ iterations }) => iterations));
      gains.push(seconds(classical) / seconds(told));
      const speedUps = [
        seconds(byHand) / seconds(told),
        seconds(byHand) / seconds(untold),
        gains[gains.length - 1],
      ];
      rows.push([
        group.title,
        seconds(byHand),
        solves(byHand),
        seconds(told),
        solves(told),
        ...speedUps.map((ratio) => ratio.toFixed(2)),
      ]);
    }
    const header = [
      "By hand, s",
      "Solves",
      "Service, s",
      "Solves",
      "Speed-up",
      "Without convexity fields",
      "Against `classical`",
    ];
    const mean = Math.exp(sum(gains.map(Math.log)) / gains.length);
    return [
      "### Against the best hand-written rule",
      "Wall seconds over HTTP to the Worker, summed over the instances of a row. On the first five rows, the rule adds every " +
        "improving column and smooths toward the best Lagrangian bound, with the fastest of the weights 0, 0.5 and 0.8. " +
        "On the others it is the tuned baseline. A time-out counts as its time limit.",
      table(["Instances", ...header], rows),
      `The default is ${(mean || 0).toFixed(2)} times as fast as \`classical\`, in the geometric mean of ${gains.length} rows. ${verdictOf(runner)}`,
    ].join("\n\n");
  });
}

function seconds(outcomes: Outcome[]): number {
  return sum(outcomes.map(({ ms }) => ms.total)) / 1000;
}

async function fastest(runner: Runner, group: Group, variants: Variant[]): Promise<Outcome[] | null> {
  let best: Outcome[] | null = null;
  for (const variant of variants) {
    const outcomes = await runner.outcomes(group, variant);
    if (!outcomes) return null;
    if (!best || seconds(outcomes) < seconds(best)) best = outcomes;
  }
  return best;
}
