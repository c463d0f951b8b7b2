import { predict } from "../../shared/columns/network/predict.ts";
import type { Model } from "../../shared/nn/model.ts";
import type { Example } from "./example.ts";
import { dualError } from "./loss.ts";

export type Metrics = {
  recall: number;
  trueNegativeRate: number;
  precision: number;
  balancedAccuracy: number;
  /** The distance from the advised duals to the run's last, as a share of the look-ahead's own. */
  dualError?: number;
};

/** Against the expert's labels, over all candidates together, with scores cut at one half. */
export function measure(model: Model, examples: Example[]): Metrics {
  // Indexed by 2 * label + verdict.
  const counts = [0, 0, 0, 0];
  let errors = 0;
  for (const example of examples) {
    const { scores, moves } = predict(model, example);
    for (const [column, label] of example.labels.entries())
      counts[2 * label + Number(scores[column] >= 0.5)]++;
    if (example.directions.length > 0) errors += dualError(example, moves).share;
  }
  const [rightlyLeft, wronglyTaken, wronglyLeft, rightlyTaken] = counts;
  const recall = rightlyTaken / (rightlyTaken + wronglyLeft) || 0;
  const trueNegativeRate = rightlyLeft / (rightlyLeft + wronglyTaken) || 0;
  return {
    recall,
    trueNegativeRate,
    precision: rightlyTaken / (rightlyTaken + wronglyTaken) || 0,
    balancedAccuracy: (recall + trueNegativeRate) / 2,
    ...(errors > 0 && { dualError: errors / examples.length }),
  };
}
