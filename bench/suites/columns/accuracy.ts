import { architectureOf } from "../../../shared/columns/network.ts";
import type { Example } from "../../../trainer/imitation/example.ts";
import { measure } from "../../../trainer/imitation/metrics.ts";
import { type FamilyName, labelGeneratedRun, TRAINING_SIZES } from "../../../trainer/imitation/runs.ts";
import { readModel } from "../../../trainer/runtime/models.ts";
import { type Cell, table } from "../../support/table.ts";
import { percent } from "./tables.ts";

/** On iterations that each model itself visits, every other run with advice. */
export async function accuracy(seeds: number[]): Promise<string> {
  const rows: Cell[][] = [];
  for (const name of ["columns", "columns-paper"]) {
    const model = await readModel(name);
    const all: Example[] = [];
    const row = (family: string, examples: Example[]) => {
      const { recall, trueNegativeRate, precision, balancedAccuracy, dualError } = measure(model, examples);
      const shares = [recall, trueNegativeRate, precision, balancedAccuracy].map(percent);
      rows.push([`\`${name}\``, family, examples.length, ...shares, dualError ? percent(dualError) : ""]);
    };
    for (const family of Object.keys(TRAINING_SIZES) as FamilyName[]) {
      const examples: Example[] = [];
      for (const seed of seeds) {
        const run = { family, size: TRAINING_SIZES[family][1], seed, advised: seed % 2 === 0, model };
        examples.push(...(await labelGeneratedRun(run, architectureOf(model))));
      }
      row(family, examples);
      all.push(...examples);
    }
    row("all", all);
  }
  const header = ["Recall", "True negatives", "Precision", "Balanced accuracy", "Dual error left"];
  return table(["Model", "Family", "Iterations", ...header], rows);
}
