import * as tf from "@tensorflow/tfjs-core";
import type { Matrix } from "../../shared/nn/kernels.ts";
import type { Tensors } from "../../shared/nn/layers.ts";
import { type Parameters, toTensors } from "../../shared/nn/model.ts";

export type Gradients = Record<string, Float32Array>;

/** Returns the loss of a network's outputs, and adds its derivative in each of them to `gradient`. */
export type Loss = (outputs: Float32Array, gradient: Float32Array) => number;

/** Differentiates a loss through the very forward pass that is served. */
export function lossAndGradients(
  parameters: Parameters,
  forward: (tensors: Tensors) => Matrix,
  lossOf: Loss,
): { loss: number; gradients: Gradients } {
  let loss = 0;
  const gradients: Gradients = {};
  tf.tidy(() => {
    const tensors = toTensors(parameters);
    const measure = tf.customGrad((input) => {
      const outputs = input as tf.Tensor2D;
      const gradient = new Float32Array(outputs.size);
      loss = lossOf(outputs.dataSync<"float32">(), gradient);
      return { value: tf.scalar(loss), gradFunc: () => tf.tensor(gradient, outputs.shape) };
    });
    const found = tf.grads(() => measure(forward(tensors) as tf.Tensor))(Object.values(tensors));
    Object.keys(tensors).forEach((name, index) => {
      gradients[name] = found[index].dataSync<"float32">();
    });
  });
  return { loss, gradients };
}
