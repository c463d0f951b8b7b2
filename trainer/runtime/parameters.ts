import type { Shapes } from "../../shared/nn/layers.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import type { Random } from "../../shared/support/random.ts";

/** Random matrices of variance 1 / (2 inputs), mild enough for residual rounds, and zero biases. */
export function randomParameters(shapes: Shapes, random: Random): Parameters {
  const parameters: Parameters = {};
  for (const [name, shape] of Object.entries(shapes)) {
    const values = new Float32Array(shape[0] * (shape[1] ?? 1));
    const spread = shape.length === 2 ? Math.sqrt(0.5 / shape[0]) : 0;
    parameters[name] = { shape, values: values.map(() => random.normal() * spread) };
  }
  return parameters;
}
