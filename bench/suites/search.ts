/** The quality of default answers. Counted work makes these figures the same on any machine, at any load. */
import { mean } from "../support/statistics.ts";
import { type Cell, table } from "../support/table.ts";
import { forEachSet, meanGap, type Run, SET_FLAGS, type SetOptions } from "./search/runs.ts";

export const flags = SET_FLAGS;

export async function run(options: SetOptions): Promise<string> {
  const rows: Cell[][] = [];
  await forEachSet(options, async (set, solveAll) => {
    const budgets =
      options.budgetMs === undefined ? [set.budgetMs, set.tightMs ?? []].flat() : [options.budgetMs];
    for (const budgetMs of budgets) {
      const runs = await solveAll(budgetMs);
      rows.push([set.title, budgetMs, ...qualityCells(runs), ...boundCells(runs)]);
      console.error(rows.at(-1)?.join(" | "));
    }
  });
  return [
    "One run an instance with the default method, through the Worker. Gaps are to the best known value, and a negative one beats it.",
    table(["Set", "budgetMs", "Mean gap", "At the best known", "Worst", "Proven", "Bound's mean gap"], rows),
  ].join("\n\n");
}

function share(runs: Run[], holds: (run: Run) => boolean): string {
  return `${runs.filter(holds).length} of ${runs.length}`;
}

function qualityCells(runs: Run[]): Cell[] {
  const worst = runs.reduce((worst, run) => (run.gap > worst.gap ? run : worst));
  const worstCell =
    worst.gap > 0 ? `${worst.instance.file.replace(/\.[a-z].*/, "")} ${worst.gap.toFixed(3)}%` : "";
  return [meanGap(runs), share(runs, ({ gap }) => gap <= 0), worstCell];
}

function boundCells(runs: Run[]): Cell[] {
  const gaps = runs.flatMap(({ boundGap }) => boundGap ?? []);
  const part = gaps.length < runs.length ? ` on ${gaps.length}` : "";
  return [
    runs.filter(({ optimal }) => optimal).length,
    gaps.length ? `${mean(gaps).toFixed(2)}%${part}` : "none",
  ];
}
