/**
 * The differentiable operations of both networks, beside SparseMatrix. Each brings its own gradient:
 * the stock ones take the wasm backend's slow paths, and tfjs-core registers none. So a forward pass
 * that is to be trained uses these operations only.
 */
import * as tf from "@tensorflow/tfjs-core";

/** A dense layer "x" is the matrix "x.weight" (inputs by outputs) and the vector "x.bias". */
export type Tensors = Record<string, tf.Tensor>;

export type Shapes = Record<string, number[]>;

export function denseShapes(name: string, inputs: number, outputs: number): Shapes {
  return { [`${name}.weight`]: [inputs, outputs], [`${name}.bias`]: [outputs] };
}

export function dense(
  x: tf.Tensor2D,
  tensors: Tensors,
  name: string,
  activation: "relu" | "linear",
): tf.Tensor2D {
  const weight = tensors[`${name}.weight`] as tf.Tensor2D;
  const bias = tensors[`${name}.bias`];
  return tf.customGrad((_x, _weight, _bias, save) => {
    const value = tf.fused.matMul({ a: x, b: weight, bias, activation }) as tf.Tensor2D;
    (save as tf.GradSaveFunc)([x, value]);
    return {
      value,
      gradFunc: (slope: tf.Tensor2D, [input, output]: tf.Tensor[]) => {
        const inner = activation === "relu" ? throughRelu(slope, output) : slope;
        const ones = tf.tensor2d(new Float32Array(inner.shape[0]).fill(1), [1, inner.shape[0]]);
        // A transpose flag or a sum over rows would be many times slower than these plain products.
        return [
          tf.matMul(inner, tf.transpose(weight)),
          tf.matMul(tf.transpose(input), inner),
          tf.reshape(tf.matMul(ones, inner), bias.shape),
        ];
      },
    };
  })(x, weight, bias);
}

export function relu(x: tf.Tensor2D): tf.Tensor2D {
  return tf.customGrad((_x, save) => {
    const value = tf.relu(x);
    (save as tf.GradSaveFunc)([value]);
    return { value, gradFunc: (slope: tf.Tensor2D, [output]: tf.Tensor[]) => throughRelu(slope, output) };
  })(x);
}

/** Of two tensors of one shape. */
export function add(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return tf.customGrad(() => ({
    value: tf.add<tf.Tensor2D>(a, b),
    gradFunc: (slope: tf.Tensor2D) => [tf.clone(slope), tf.clone(slope)],
  }))(a, b);
}

/** Lays each run of `count` rows side by side as one row. Copies nothing. */
export function joinRows(x: tf.Tensor2D, count: number): tf.Tensor2D {
  const [rows, width] = x.shape;
  return tf.customGrad(() => ({
    value: tf.reshape<tf.Rank.R2>(x, [rows / count, width * count]),
    gradFunc: (slope: tf.Tensor2D) => tf.reshape(slope, [rows, width]),
  }))(x);
}

/** The numbers of a forward pass, with no tensor left behind. */
export function outputsOf(forward: () => tf.Tensor2D): Float32Array {
  // Read outside `tidy`, which would search every number of a returned array for tensors.
  const tensor = tf.tidy(forward);
  const outputs = tensor.dataSync<"float32">();
  tensor.dispose();
  return outputs;
}

function throughRelu(slope: tf.Tensor2D, output: tf.Tensor): tf.Tensor2D {
  return tf.mul(slope, tf.step(output));
}
