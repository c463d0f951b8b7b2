/**
 * How a forward pass reaches tfjs. Training goes through its engine, which records the operations. On
 * small graphs that bookkeeping costs more than the arithmetic, so inference calls the same kernels directly.
 */
import { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

/** A tensor, or without the engine only its place in the backend's memory. */
export type Matrix = tf.TensorInfo;

/** The gradients of an operation's inputs, from that of its output. */
type Gradient = (upstream: tf.Tensor2D, output: tf.Tensor2D, inputs: tf.Tensor2D[]) => tf.Tensor[];

interface Runner {
  run(kernel: string, inputs: Record<string, Matrix> | Matrix[], attrs?: tf.NamedAttrMap): Matrix;
  constant(values: Float32Array | Int32Array, shape: number[]): Matrix;
  /** Copies nothing. */
  reshape(x: Matrix, shape: number[]): Matrix;
  /** Frees what `build` made, but for its result, and then `spent`. The wasm heap never shrinks. */
  scope(build: () => Matrix, spent?: Matrix): Matrix;
  /** One differentiable step. */
  operation(inputs: Matrix[], compute: () => Matrix, gradient: Gradient): Matrix;
}

const recording: Runner = {
  run: (kernel, inputs, attrs) => tf.engine().runKernel(kernel, inputs as tf.NamedTensorMap, attrs) as Matrix,
  constant: (values, shape) => tf.tensor(values, shape),
  reshape: (x, shape) => tf.reshape(x as tf.Tensor, shape),
  scope(build, spent) {
    const result = tf.tidy(build as () => tf.Tensor);
    (spent as tf.Tensor | undefined)?.dispose();
    return result;
  },
  operation: (inputs, compute, gradient) =>
    tf.customGrad((...given) => {
      const value = compute() as tf.Tensor;
      (given.at(-1) as tf.GradSaveFunc)([value, ...(inputs as tf.Tensor[])]);
      const gradFunc = (upstream: tf.Tensor, saved: tf.Tensor[]) =>
        gradient(upstream as tf.Tensor2D, saved[0] as tf.Tensor2D, saved.slice(1) as tf.Tensor2D[]);
      return { value, gradFunc };
    })(...(inputs as tf.Tensor[])),
};

const wasmKernels = new Map(
  tf.getKernelsForBackend("wasm").map((each) => [each.kernelName, each.kernelFunc]),
);

class DirectRunner implements Runner {
  private readonly backend: BackendWasm;
  private readonly live: object[] = [];

  constructor(backend: BackendWasm) {
    this.backend = backend;
  }

  run(kernel: string, inputs: Record<string, Matrix> | Matrix[], attrs?: tf.NamedAttrMap): Matrix {
    const call = wasmKernels.get(kernel) as tf.KernelFunc;
    return this.own(
      call({ inputs: inputs as tf.NamedTensorInfoMap, attrs, backend: this.backend }) as Matrix,
    );
  }

  constant(values: Float32Array | Int32Array, shape: number[]): Matrix {
    const dtype = values instanceof Int32Array ? "int32" : "float32";
    return this.own(this.backend.makeOutput(shape, dtype, undefined, values));
  }

  reshape({ dataId, dtype }: Matrix, shape: number[]): Matrix {
    return { dataId, shape, dtype };
  }

  scope(build: () => Matrix, spent?: Matrix): Matrix {
    const mark = this.live.length;
    const result = build();
    this.freeFrom(mark, result);
    // The backend ignores the second freeing, by the scope that made it.
    if (spent) this.backend.disposeData(spent.dataId);
    return result;
  }

  operation(_inputs: Matrix[], compute: () => Matrix): Matrix {
    return compute();
  }

  outputsOf(forward: () => Matrix): Float32Array {
    try {
      return this.backend.readSync(forward().dataId) as Float32Array;
    } finally {
      this.freeFrom(0);
    }
  }

  private own(matrix: Matrix): Matrix {
    this.live.push(matrix.dataId);
    return matrix;
  }

  private freeFrom(mark: number, kept?: Matrix): void {
    for (const dataId of this.live.splice(mark)) {
      if (dataId === kept?.dataId) this.live.push(dataId);
      else this.backend.disposeData(dataId);
    }
  }
}

/** The runner of the pass in progress. Passes are synchronous, so requests cannot meet here. */
export let runner: Runner = recording;

/** The numbers of a forward pass, with nothing left in the backend. */
export function outputsOf(forward: () => Matrix): Float32Array {
  const backend = tf.backend();
  if (!(backend instanceof BackendWasm)) {
    // Read outside `tidy`, which would search every number of a returned array for tensors.
    const tensor = recording.scope(forward) as tf.Tensor;
    const outputs = tensor.dataSync<"float32">();
    tensor.dispose();
    return outputs;
  }
  const direct = new DirectRunner(backend);
  runner = direct;
  try {
    return direct.outputsOf(forward);
  } finally {
    runner = recording;
  }
}
