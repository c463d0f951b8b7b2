/**
 * The differentiable operations of both networks, beside SparseMatrix. Each brings its own gradient:
 * the stock ones take the wasm backend's slow paths, and tfjs-core registers none.
 */
import * as tf from "@tensorflow/tfjs-core";
import { type Matrix, runner } from "./kernels.ts";

/** A dense layer "x" is the matrix "x.weight" (inputs by outputs) and the vector "x.bias". */
export type Tensors = Record<string, tf.Tensor>;

export type Shapes = Record<string, number[]>;

export function denseShapes(name: string, inputs: number, outputs: number): Shapes {
  return { [`${name}.weight`]: [inputs, outputs], [`${name}.bias`]: [outputs] };
}

export function dense(x: Matrix, tensors: Tensors, name: string, activation: "relu" | "linear"): Matrix {
  const weight = tensors[`${name}.weight`];
  const bias = tensors[`${name}.bias`];
  const rows = x.shape[0];
  const [inputs, outputs] = weight.shape;
  return runner.operation(
    [x, weight, bias],
    () => {
      // The kernel takes batches of matrices.
      const a = runner.reshape(x, [1, rows, inputs]);
      const b = runner.reshape(weight, [1, inputs, outputs]);
      const attrs = { activation, transposeA: false, transposeB: false };
      return runner.reshape(runner.run(tf._FusedMatMul, { a, b, bias }, attrs), [rows, outputs]);
    },
    (upstream, output, [input]) => {
      const inner = activation === "relu" ? throughRelu(upstream, output) : upstream;
      const ones = tf.tensor2d(new Float32Array(rows).fill(1), [1, rows]);
      // A transpose flag or a sum over rows would be many times slower than these plain products.
      return [
        tf.matMul(inner, tf.transpose(weight)),
        tf.matMul(tf.transpose(input), inner),
        tf.reshape(tf.matMul(ones, inner), bias.shape),
      ];
    },
  );
}

export function relu(x: Matrix): Matrix {
  return runner.operation(
    [x],
    () => runner.run(tf.Relu, { x }),
    (upstream, output) => [throughRelu(upstream, output)],
  );
}

/** Of two matrices of one shape. */
export function add(a: Matrix, b: Matrix): Matrix {
  return runner.operation(
    [a, b],
    () => runner.run(tf.Add, { a, b }),
    (upstream) => [tf.clone(upstream), tf.clone(upstream)],
  );
}

/** Lays each run of `count` rows side by side as one row. */
export function joinRows(x: Matrix, count: number): Matrix {
  const [rows, width] = x.shape;
  return runner.operation(
    [x],
    () => runner.reshape(x, [rows / count, width * count]),
    (upstream) => [tf.reshape(upstream, [rows, width])],
  );
}

/** The entries of both matrices in one column. */
export function chain(first: Matrix, second: Matrix): Matrix {
  const column = (part: Matrix) => runner.reshape(part, [tf.util.sizeFromShape(part.shape), 1]);
  return runner.operation(
    [first, second],
    () => runner.run(tf.Concat, [column(first), column(second)], { axis: 0 }),
    (upstream, _output, [{ size }]) => [
      tf.reshape(tf.slice(upstream, 0, size), first.shape),
      tf.reshape(tf.slice(upstream, size), second.shape),
    ],
  );
}

function throughRelu(upstream: tf.Tensor2D, output: tf.Tensor): tf.Tensor2D {
  return tf.mul(upstream, tf.step(output));
}
