/** What each stage of a search is worth: every set is solved as usual, and then without each stage in turn. */
import { Option } from "commander";
import { startNodeBackend } from "../../node/backend.ts";
import { loadModels } from "../../node/models.ts";
import { baseOf } from "../../shared/problems/index.ts";
import { type PreparedRequest, prepareRequest, runRequest } from "../../shared/solve/request.ts";
import type { StageReport } from "../../shared/solve/stages.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { gapPercent, type Instance } from "../support/sets.ts";
import { mean } from "../support/statistics.ts";
import { type Cell, table } from "../support/table.ts";
import { chosenSets, meanGap, SET_FLAGS, type SetOptions } from "./search/runs.ts";

interface StageOptions extends SetOptions {
  method: string;
  baseline: boolean;
}

interface Run {
  gap: number;
  boundGap: number | null;
  optimal: boolean;
  usedMs: number;
  stages: StageReport[];
}

/** The gap that a run with no solution, or with a stop left out, counts as, in percent. */
const FAILED = 100;

export const flags = [
  ...SET_FLAGS,
  new Option("--method <name>", "of every request").choices(["best", "classical"]).default("best"),
  new Option("--baseline", "switch nothing off, and only report what the stages spend").default(false),
];

export async function run(options: StageOptions): Promise<string> {
  await startNodeBackend();
  const models = await loadModels();
  const sections: string[] = [];
  for await (const [set, instances] of chosenSets(options)) {
    const { seed, method, budgetMs = set.budgetMs } = options;
    const common = { problem: set.problem, options: { seed, method, budgetMs }, models, limits: NODE_LIMITS };
    const requests = instances.map(({ body, query }) => prepareRequest({ ...common, body: body(), query }));
    const usual = requests.map((request, at) => solve(request, instances[at], []));
    const spent = (name: string, { stages }: Run) => stages.find((stage) => stage.name === name);
    const rows: Cell[][] = [["(all on)", "", ...qualityCells(usual)]];
    for (const name of baseOf(requests[0].problem).stages) {
      const share = mean(usual.map((one) => (spent(name, one)?.usedMs ?? 0) / one.usedMs));
      // Counted work makes runs repeatable, so one in which the stage did not run would not change.
      const without = usual.map((one, at) =>
        spent(name, one) && !options.baseline ? solve(requests[at], instances[at], [name]) : one,
      );
      const cells = options.baseline ? ["", "", ""] : qualityCells(without);
      if (usual.some((one) => spent(name, one))) rows.push([name, `${(100 * share).toFixed(1)}%`, ...cells]);
    }
    const heads = ["Stage switched off", "Its share of the work", "Mean gap", "Bound's mean gap", "Proven"];
    sections.push(`### ${set.title}, at ${budgetMs} ms`, table(heads, rows));
  }
  return sections.join("\n\n");
}

function solve(request: PreparedRequest, instance: Instance, without: string[]): Run {
  const before = process.cpuUsage();
  try {
    const { objective, shortfall, bound, optimal, usedMs, stages } = runRequest(request, { without });
    const gap = shortfall > 0 ? FAILED : gapPercent(instance, objective);
    const cpuMs = process.cpuUsage(before).user / 1000;
    if (without.length === 0) {
      const times = `counted ${usedMs.toFixed(0)} ms, CPU ${cpuMs.toFixed(0)} ms`;
      console.error(`${instance.file}: ${objective}, gap ${gap.toFixed(3)}%, bound ${bound}, ${times}`);
    }
    return { gap, boundGap: bound === null ? null : -gapPercent(instance, bound), optimal, usedMs, stages };
  } catch (error) {
    if (!(error instanceof EdgewiseError && error.kind === "unsolved")) throw error;
    console.error(`${instance.file}: no solution${without.map((name) => ` without ${name}`)}`);
    return { gap: FAILED, boundGap: null, optimal: false, usedMs: 1, stages: [] };
  }
}

function qualityCells(runs: Run[]): Cell[] {
  const boundGaps = runs.flatMap(({ boundGap }) => boundGap ?? []);
  return [
    meanGap(runs),
    boundGaps.length > 0 ? `${mean(boundGaps).toFixed(2)}%` : "none",
    `${runs.filter(({ optimal }) => optimal).length} of ${runs.length}`,
  ];
}
