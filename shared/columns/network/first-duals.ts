/**
 * Predicts where a run's duals will end from each row's own features, for instances that recur. The idea is that of
 * Kraul, Seizinger and Brunner (2023), who predict the duals of cutting stock. Ours is one small network for all
 * rows, so the rows may differ between instances, and it only places the first stability centre.
 */
import { type Matrix, outputsOf, runner } from "../../nn/kernels.ts";
import { dense, denseShapes, type Shapes, type Tensors } from "../../nn/layers.ts";
import { type Model, type Parameters, tensorsOf } from "../../nn/model.ts";

const WIDTH = 32;

export function firstDualShapes(featureCount: number): Shapes {
  return {
    ...denseShapes("first.hidden", featureCount, WIDTH),
    ...denseShapes("first.output", WIDTH, 1),
    // Of each feature, and last of the duals.
    "first.means": [featureCount + 1],
    "first.spreads": [featureCount + 1],
  };
}

/** The standardised dual of each row. `features` has one row after another. */
export function firstDualsForward(features: Float32Array, parameters: Parameters, tensors: Tensors): Matrix {
  const [means, spreads] = [parameters["first.means"].values, parameters["first.spreads"].values];
  const count = means.length - 1;
  const inputs = features.map((value, at) => (value - means[at % count]) / spreads[at % count]);
  const hidden = dense(
    runner.constant(inputs, [inputs.length / count, count]),
    tensors,
    "first.hidden",
    "relu",
  );
  return dense(hidden, tensors, "first.output", "linear");
}

export function predictFirstDuals(model: Model, features: Float32Array): Float64Array {
  const tensors = tensorsOf(model);
  const outputs = outputsOf(() => firstDualsForward(features, model.parameters, tensors));
  const [mean, spread] = ["first.means", "first.spreads"].map(
    (name) => model.parameters[name].values.at(-1) as number,
  );
  return Float64Array.from(outputs, (output) => (Number.isFinite(output) ? mean + spread * output : 0));
}
