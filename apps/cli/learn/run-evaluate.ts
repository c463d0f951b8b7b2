import { readModelFor } from "../../../node/models.ts";
import type { Format } from "../../../shared/formats/reading.ts";
import type { Model } from "../../../shared/nn/model.ts";
import { STRUCTURE2VEC } from "../../../shared/nn/structure2vec.ts";
import { hasPolicy, type ProblemName } from "../../../shared/problems/index.ts";
import { type Evaluation, evaluate } from "../../../trainer/evaluate/evaluate.ts";
import { evaluateStrategies } from "../../../trainer/evaluate/strategies.ts";
import { readDataset } from "../../../trainer/policy/dataset.ts";
import type { Interval } from "../../../trainer/runtime/statistics.ts";
import { readableInstances } from "../../../trainer/strategy/subjects.ts";
import type { Strategy } from "../../../trainer/strategy/trial.ts";
import { startProgress } from "../progress.ts";
import { startingStrategy } from "./run-train-strategy.ts";

export interface EvaluateFlags {
  data: string;
  model?: string[];
  format?: Format;
  method: "learned" | "best";
  budgetMs: number;
  each: boolean;
  json: boolean;
}

async function evaluation(
  problem: ProblemName,
  flags: EvaluateFlags,
  onProgress: (fraction: number) => void,
): Promise<Evaluation> {
  const { budgetMs, data, model: paths = [] } = flags;
  const readOptions = flags.format ? { format: flags.format } : {};
  if (flags.method === "best" || !hasPolicy(problem)) {
    const strategies = new Map<string, Strategy | null>();
    for (const path of [...paths, undefined])
      strategies.set(path ?? "default", await startingStrategy(problem, path));
    const instances = await readableInstances(problem, data, readOptions);
    return evaluateStrategies({
      problem,
      strategies: strategies.set("classical", null),
      instances,
      readOptions,
      budgetMs,
      onProgress,
    });
  }
  const models = new Map<string, Model>();
  for (const path of [...paths, problem]) models.set(path, await readModelFor(problem, path, STRUCTURE2VEC));
  return evaluate({
    problem,
    models,
    examples: await readDataset(problem, data, readOptions),
    budgetMs,
    onProgress,
  });
}

export async function runEvaluate(problem: ProblemName, flags: EvaluateFlags): Promise<void> {
  const progress = startProgress(`evaluate ${problem}`);
  const { methods, instances } = await evaluation(problem, flags, progress.update).finally(progress.stop);
  if (flags.json) return console.log(JSON.stringify({ methods, instances }));

  if (flags.each) {
    const rows = instances.map(({ name, reference, referenceKind, objectives }) => [
      name,
      `${shown(reference)} (${referenceKind})`,
      ...objectives.map(shown),
    ]);
    console.log(`${columns([["instance", "reference", ...methods.map(({ name }) => name)], ...rows])}\n`);
  }
  const countOf = (kind: string) =>
    `${instances.filter(({ referenceKind }) => referenceKind === kind).length} ${kind}`;
  console.log(
    `References: ${["given", "exact", "searched"].map(countOf).join(", ")}. Lower is better; ± is 95%.`,
  );
  const rows = methods.map(({ name, ratio, difference, wins, ties, losses }, at) => [
    name,
    interval(ratio),
    ...(at === 0
      ? []
      : [(difference.mean < 0 ? "" : "+") + interval(difference), `${wins} / ${ties} / ${losses}`]),
  ]);
  console.log(columns([["method", "ratio", `against ${methods[0].name}`, "wins / ties / losses"], ...rows]));
}

function shown(objective: number | null): string {
  return objective === null ? "none" : String(Number(objective.toPrecision(10)));
}

function interval({ mean, margin }: Interval): string {
  return mean.toFixed(4) + (Number.isFinite(margin) ? ` ± ${margin.toFixed(4)}` : "");
}

function columns(rows: string[][]): string {
  const widths = rows[0].map((_, at) =>
    rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
