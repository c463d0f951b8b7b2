import * as tf from "@tensorflow/tfjs-core";
import { type Adjacency, rowCount, sequence, transpose } from "../graph/adjacency.ts";
import { type Matrix, runner } from "./kernels.ts";

/** A weighted product spreads its entries into a dense block; this many at a time bounds the heap. */
const ENTRIES_PER_BLOCK = 8192;
const BLOCK_SEQUENCE = sequence(ENTRIES_PER_BLOCK);

/** A constant. Its product with a matrix is message passing, pooling or gathering, according to the pattern. */
export interface SparseMatrix extends Adjacency {
  columnCount: number;
  /** One factor an entry. Costs about three times a plain sum. */
  weights?: Float32Array | null;
  /** One factor a row, which is nearly free. */
  rowScales?: Float32Array | null;
}

type Product = (x: Matrix) => Matrix;

/** Multiplies by the matrix, differentiably. Its entries go to the backend once, for the current scope. */
export function productWith(matrix: SparseMatrix): Product {
  const { columnCount, rowScales } = matrix;
  const sum = summing(matrix);
  const scales = rowScales && column(rowScales);
  let transposed: SparseMatrix | undefined;
  return (x) => {
    if (x.shape[0] !== columnCount) throw new RangeError("Sparse product of mismatched shapes.");
    return runner.operation(
      [x],
      () => (scales ? runner.scope(() => multiply(sum(x), scales)) : sum(x)),
      (upstream) => {
        transposed ??= transposeEntries(matrix);
        return [
          summing(transposed)(rowScales ? multiply(upstream, column(rowScales)) : upstream) as tf.Tensor,
        ];
      },
    );
  };
}

/** The product without the row scales. */
function summing(matrix: SparseMatrix): Product {
  const { offsets, targets, weights, columnCount } = matrix;
  for (let entry = 0; entry < targets.length; entry++) {
    // The wasm gather checks no bounds: a bad index would read another request's memory.
    if (targets[entry] >>> 0 >= columnCount) throw new RangeError("Sparse index out of range.");
  }
  if (!weights || targets.length === 0) return segmentSum(targets, offsets);
  const blocks: Product[] = [];
  for (let first = 0, end = 1; first < rowCount(matrix); first = end++) {
    while (end < rowCount(matrix) && offsets[end + 1] - offsets[first] <= ENTRIES_PER_BLOCK) end++;
    blocks.push(weightedSum(targets, weights, offsets.subarray(first, end + 1)));
  }
  return (x) => runner.scope(() => stack(blocks.map((block) => block(x))));
}

function weightedSum(targets: Int32Array, weights: Float32Array, offsets: Int32Array): Product {
  const from = offsets[0];
  const count = offsets[offsets.length - 1] - from;
  const sum = segmentSum(
    count <= ENTRIES_PER_BLOCK ? BLOCK_SEQUENCE.subarray(0, count) : sequence(count),
    offsets,
  );
  if (count === 0) return sum;
  const indices = runner.constant(targets.subarray(from, from + count), [count, 1]);
  const factors = column(weights.subarray(from, from + count));
  return (x) => runner.scope(() => sum(multiply(runner.run(tf.GatherNd, { params: x, indices }), factors)));
}

/** Adds up the listed rows of x, in the runs that `offsets` mark off. */
function segmentSum(listed: Int32Array, offsets: Int32Array): Product {
  const runCount = offsets.length - 1;
  if (listed.length === 0) return (x) => zeros(runCount, x.shape[1]);
  const runs = new Int32Array(listed.length);
  for (let run = 0, entry = 0; run < runCount; run++) {
    for (const end = offsets[run + 1] - offsets[0]; entry < end; entry++) runs[entry] = run;
  }
  const indices = runner.constant(listed, [listed.length]);
  const segmentIds = runner.constant(runs, [listed.length]);
  // The kernel ends its output at the last run that has an entry.
  const missing = runCount - 1 - runs[listed.length - 1];
  return (data) => {
    const sums = runner.run(tf.SparseSegmentSum, { data, indices, segmentIds });
    return missing > 0 ? stack([sums, zeros(missing, data.shape[1])]) : sums;
  };
}

function transposeEntries(matrix: SparseMatrix): SparseMatrix {
  const { targets, weights } = matrix;
  const pattern = { ...transpose(matrix, matrix.columnCount), columnCount: rowCount(matrix) };
  if (!weights) return pattern;
  const next = pattern.offsets.slice();
  const moved = new Float32Array(weights.length);
  for (let entry = 0; entry < weights.length; entry++) moved[next[targets[entry]]++] = weights[entry];
  return { ...pattern, weights: moved };
}

function multiply(a: Matrix, b: Matrix): Matrix {
  return runner.run(tf.Multiply, { a, b });
}

function stack(parts: Matrix[]): Matrix {
  return parts.length === 1 ? parts[0] : runner.run(tf.Concat, parts, { axis: 0 });
}

function column(values: Float32Array): Matrix {
  return runner.constant(values, [values.length, 1]);
}

function zeros(rows: number, width: number): Matrix {
  return runner.constant(new Float32Array(rows * width), [rows, width]);
}
