import { firstDualShapes, firstDualsForward } from "../../shared/columns/network/first-duals.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import type { Random } from "../../shared/support/random.ts";
import { Adam } from "../runtime/adam.ts";
import { lossAndGradients } from "../runtime/gradients.ts";
import { randomParameters } from "../runtime/parameters.ts";
import type { Replay } from "./replay.ts";

const STEPS = 1500;
const LEARNING_RATE = 0.01;

/** Regresses each row's last dual on its features, with the Huber loss, since degenerate duals have outliers. */
export function fitFirstDuals(replays: Replay[], featureCount: number, random: Random): Parameters {
  const tables = replays.map(({ rowFeatures = [], ending }) =>
    rowFeatures.map((own, row) => [...own, ending[row]]),
  );
  const rows = tables.flat();
  const {
    "first.means": means,
    "first.spreads": spreads,
    ...weights
  } = randomParameters(firstDualShapes(featureCount), random);
  for (let at = 0; at <= featureCount; at++) {
    const mean = rows.reduce((sum, row) => sum + row[at], 0) / rows.length;
    means.values[at] = mean;
    spreads.values[at] =
      Math.sqrt(rows.reduce((sum, row) => sum + (row[at] - mean) ** 2, 0) / rows.length) || 1;
  }
  const parameters = { ...weights, "first.means": means, "first.spreads": spreads };
  const lessons = tables.map((table) => ({
    features: new Float32Array(table.flatMap((row) => row.slice(0, -1))),
    targets: table.map(
      (row) => (row[featureCount] - means.values[featureCount]) / spreads.values[featureCount],
    ),
  }));
  const adam = new Adam();
  for (let step = 0; step < STEPS; step++) {
    const { features, targets } = random.pick(lessons);
    const { gradients } = lossAndGradients(
      weights,
      (tensors) => firstDualsForward(features, parameters, tensors),
      (outputs, derivatives) => {
        let loss = 0;
        targets.forEach((target, row) => {
          const error = outputs[row] - target;
          const derivative = Math.max(-1, Math.min(1, error));
          derivatives[row] += derivative / targets.length;
          loss += (derivative * (error - derivative / 2)) / targets.length;
        });
        return loss;
      },
    );
    adam.step(weights, gradients, LEARNING_RATE * (1 - step / STEPS));
  }
  return parameters;
}
