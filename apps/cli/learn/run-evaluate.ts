import { readModelFor } from "../../../node/models.ts";
import type { Format } from "../../../shared/formats/reading.ts";
import type { Model } from "../../../shared/nn/model.ts";
import type { PolicyProblemName } from "../../../shared/problems/index.ts";
import { evaluate } from "../../../trainer/evaluate/evaluate.ts";
import { readDataset } from "../../../trainer/policy/dataset.ts";
import type { Interval } from "../../../trainer/runtime/statistics.ts";
import { startProgress } from "../progress.ts";

export interface EvaluateFlags {
  data: string;
  model?: string[];
  format?: Format;
  budgetMs: number;
  each: boolean;
  json: boolean;
}

export async function runEvaluate(problem: PolicyProblemName, flags: EvaluateFlags): Promise<void> {
  const models = new Map<string, Model>();
  for (const path of [...(flags.model ?? []), problem]) models.set(path, await readModelFor(problem, path));
  const examples = await readDataset(problem, flags.data, flags.format ? { format: flags.format } : {});
  const progress = startProgress(`evaluate ${problem}`);
  const { methods, instances } = await evaluate({
    problem,
    models,
    examples,
    budgetMs: flags.budgetMs,
    onProgress: (fraction) => progress.update(fraction),
  }).finally(() => progress.stop());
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
