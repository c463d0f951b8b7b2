import * as tf from "@tensorflow/tfjs-core";
import type { Adjacency } from "../graph/adjacency.ts";
import { sequence } from "../graph/adjacency.ts";

/** A weighted product spreads its entries into a dense block; this many at a time bounds the heap. */
const ENTRIES_PER_BLOCK = 32_768;

export interface SparseOptions {
  /** One factor an entry. Costs about three times a plain sum. */
  weights?: Float32Array | null;
  /** One factor a row, which is nearly free. */
  rowScales?: Float32Array | null;
}

/**
 * A constant sparse matrix. Its product with a tensor is message passing, pooling or gathering,
 * according to the pattern. It holds no tensors, so it needs no disposal.
 */
export class SparseMatrix {
  private readonly offsets: Int32Array;
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly columnCount: number;
  private readonly weights: Float32Array | null;
  private readonly rowScales: Float32Array | null;
  private transposed: SparseMatrix | null = null;

  constructor({ offsets, targets }: Adjacency, columnCount: number, options: SparseOptions = {}) {
    this.offsets = offsets;
    this.columns = targets;
    this.columnCount = columnCount;
    const { weights = null, rowScales = null } = options;
    // Where entries are multiplied anyway, the row scales ride along.
    this.weights = weights && rowScales ? weights.slice() : weights;
    this.rowScales = weights ? null : rowScales;
    this.rows = new Int32Array(targets.length);
    for (let row = 0; row + 1 < offsets.length; row++) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        // The wasm gather checks no bounds: a bad index would read another request's memory.
        if (targets[entry] >>> 0 >= columnCount) throw new RangeError("Sparse index out of range.");
        this.rows[entry] = row;
        if (this.weights && rowScales) this.weights[entry] *= rowScales[row];
      }
    }
  }

  /** The matrix whose product with x is the listed rows of x. */
  static gathering(indices: Int32Array, columnCount: number): SparseMatrix {
    return new SparseMatrix({ offsets: sequence(indices.length + 1), targets: indices }, columnCount);
  }

  /** This matrix times x, differentiable in x. */
  times(x: tf.Tensor2D): tf.Tensor2D {
    if (x.shape[0] !== this.columnCount) throw new RangeError("Sparse product of mismatched shapes.");
    return tf.customGrad(() => ({
      value: this.scaled(this.sum(x)),
      gradFunc: (slope: tf.Tensor2D) => this.transpose().sum(this.scaled(slope)),
    }))(x);
  }

  private scaled(x: tf.Tensor2D): tf.Tensor2D {
    return this.rowScales ? tf.mul(x, column(this.rowScales)) : x;
  }

  private sum(x: tf.Tensor2D): tf.Tensor2D {
    const { offsets, weights } = this;
    const rowCount = offsets.length - 1;
    if (!weights) return segmentSum(x, this.columns, this.rows, rowCount);
    const blocks: tf.Tensor2D[] = [];
    let first = 0;
    do {
      let end = Math.min(first + 1, rowCount);
      while (end < rowCount && offsets[end + 1] - offsets[first] <= ENTRIES_PER_BLOCK) end++;
      blocks.push(tf.tidy(() => this.weightedSum(x, weights, first, end)));
      first = end;
    } while (first < rowCount);
    return blocks.length === 1 ? blocks[0] : tf.concat(blocks);
  }

  private weightedSum(x: tf.Tensor2D, weights: Float32Array, firstRow: number, endRow: number): tf.Tensor2D {
    const from = this.offsets[firstRow];
    const to = this.offsets[endRow];
    if (from === to) return tf.zeros([endRow - firstRow, x.shape[1]]);
    const spread = tf.gatherND(x, tf.tensor2d(this.columns.subarray(from, to), [to - from, 1], "int32"));
    const rows = firstRow > 0 ? this.rows.slice(from, to) : this.rows.subarray(from, to);
    if (firstRow > 0) for (let entry = 0; entry < rows.length; entry++) rows[entry] -= firstRow;
    const weighted = tf.mul<tf.Tensor2D>(spread, column(weights.subarray(from, to)));
    return segmentSum(weighted, leading(to - from), rows, endRow - firstRow);
  }

  /** Without the row scales, which the gradient applies first. */
  private transpose(): SparseMatrix {
    if (this.transposed) return this.transposed;
    const { columns, columnCount } = this;
    const offsets = new Int32Array(columnCount + 1);
    for (let entry = 0; entry < columns.length; entry++) offsets[columns[entry] + 1]++;
    for (let row = 0; row < columnCount; row++) offsets[row + 1] += offsets[row];
    const next = offsets.slice();
    const targets = new Int32Array(columns.length);
    const weights = this.weights && new Float32Array(columns.length);
    for (let entry = 0; entry < columns.length; entry++) {
      const slot = next[columns[entry]]++;
      targets[slot] = this.rows[entry];
      if (weights && this.weights) weights[slot] = this.weights[entry];
    }
    this.transposed = new SparseMatrix({ offsets, targets }, this.offsets.length - 1, { weights });
    return this.transposed;
  }
}

const BLOCK_SEQUENCE = sequence(ENTRIES_PER_BLOCK);

/** `sequence`, without filling a new array for each block. */
function leading(length: number): Int32Array {
  return length <= ENTRIES_PER_BLOCK ? BLOCK_SEQUENCE.subarray(0, length) : sequence(length);
}

function column(values: Float32Array): tf.Tensor2D {
  return tf.tensor2d(values, [values.length, 1]);
}

function segmentSum(x: tf.Tensor2D, columns: Int32Array, rows: Int32Array, rowCount: number): tf.Tensor2D {
  if (columns.length === 0) return tf.zeros([rowCount, x.shape[1]]);
  const sums = tf.sparse.sparseSegmentSum(x, tf.tensor1d(columns, "int32"), tf.tensor1d(rows, "int32"));
  // The kernel ends its output at the last row that has an entry.
  const missing = rowCount - sums.shape[0];
  return (missing > 0 ? tf.concat([sums, tf.zeros([missing, x.shape[1]])]) : sums) as tf.Tensor2D;
}
