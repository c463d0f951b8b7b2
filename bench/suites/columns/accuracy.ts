import { readModel } from "../../../node/models.ts";
import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { architectureOf } from "../../../shared/columns/network/predict.ts";
import type { Example } from "../../../trainer/selector/example.ts";
import { measure } from "../../../trainer/selector/metrics.ts";
import { labelGeneratedRun, TRAINING_SIZES } from "../../../trainer/selector/runs.ts";
import { type Cell, table } from "../../support/table.ts";
import { percent } from "./tables.ts";

const SETTINGS = [
  { name: "columns", advised: false },
  { name: "columns", advised: true },
  { name: "columns-paper", advised: false },
];

/** On iterations that each model itself visits. */
export async function accuracy(seeds: number[]): Promise<string> {
  const rows: Cell[][] = [];
  for (const { name, advised } of SETTINGS) {
    const model = await readModel(name);
    for (const family of Object.keys(TRAINING_SIZES) as FamilyName[]) {
      const examples: Example[] = [];
      for (const seed of seeds) {
        const run = { family, size: TRAINING_SIZES[family][1], seed, advised, model };
        examples.push(...(await labelGeneratedRun(run, architectureOf(model))));
      }
      const { recall, trueNegativeRate, precision, balancedAccuracy, dualError } = measure(model, examples);
      const shares = [recall, trueNegativeRate, precision, balancedAccuracy].map(percent);
      rows.push([
        `\`${name}\``,
        advised ? "followed" : "none",
        family,
        ...shares,
        dualError ? percent(dualError) : "",
      ]);
    }
  }
  const header = ["Recall", "True negatives", "Precision", "Balanced accuracy", "Dual error left"];
  return table(["Model", "Advice", "Family", ...header], rows);
}
