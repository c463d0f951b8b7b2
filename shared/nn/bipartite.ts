import { type Adjacency, rowCount, transpose } from "../graph/adjacency.ts";
import { type Matrix, runner } from "./kernels.ts";
import { add, chain, dense, denseShapes, relu, type Shapes, type Tensors } from "./layers.ts";
import { productWith, type SparseMatrix } from "./sparse.ts";

export interface BipartiteShape {
  width: number;
  columnFeatures: number;
  rowFeatures: number;
  /** Zero for a network that only scores columns. */
  rowOutputs: number;
}

export interface BipartiteGraph {
  /** The rows of each column. */
  columns: Adjacency;
  rowCount: number;
  columnFeatures: Float32Array;
  rowFeatures: Float32Array;
}

export function bipartiteShapes({ width, columnFeatures, rowFeatures, rowOutputs }: BipartiteShape): Shapes {
  // Weight files fix these names. "heard" is the layer for the neighbours' messages.
  const hidden = ["row.own", "row.heard", "row.update", "column.own", "column.heard", "column.update"];
  return Object.assign(
    denseShapes("column.input", columnFeatures, width),
    denseShapes("row.input", rowFeatures, width),
    ...hidden.map((name) => denseShapes(name, width, width)),
    denseShapes("column.output", width, 1),
    rowOutputs > 0 ? denseShapes("row.output", width, rowOutputs) : {},
  );
}

/**
 * One round of messages, to the rows and back. Returns one long column: a logit for each column of the
 * graph, then each row's outputs.
 */
export function bipartiteForward(graph: BipartiteGraph, shape: BipartiteShape, tensors: Tensors): Matrix {
  const columnCount = rowCount(graph.columns);
  const embed = (side: string, features: Float32Array, count: number, width: number) =>
    runner.scope(() => dense(runner.constant(features, [count, width]), tensors, `${side}.input`, "relu"));
  // Each step has its own scope, which keeps the wasm heap, never given back, to a few tensors.
  const update = (side: string, own: Matrix, neighbours: Adjacency, others: Matrix) =>
    runner.scope(() => {
      const mean = () => productWith(averaging(neighbours, others.shape[0]))(others);
      const messages = runner.scope(() => dense(runner.scope(mean), tensors, `${side}.heard`, "linear"));
      const joined = runner.scope(() => add(messages, dense(own, tensors, `${side}.own`, "linear")));
      return dense(relu(joined), tensors, `${side}.update`, "relu");
    });

  const columns = embed("column", graph.columnFeatures, columnCount, shape.columnFeatures);
  const rows = runner.scope(() => {
    const own = embed("row", graph.rowFeatures, graph.rowCount, shape.rowFeatures);
    return update("row", own, transpose(graph.columns, graph.rowCount), columns);
  });
  const logits = dense(update("column", columns, graph.columns, rows), tensors, "column.output", "linear");
  return shape.rowOutputs > 0 ? chain(logits, dense(rows, tensors, "row.output", "linear")) : logits;
}

/** A mean, unlike a sum, reads the same on instances larger than those trained on. */
function averaging(neighbours: Adjacency, otherCount: number): SparseMatrix {
  const { offsets } = neighbours;
  const rowScales = new Float32Array(offsets.length - 1);
  for (let node = 0; node < rowScales.length; node++) {
    rowScales[node] = 1 / Math.max(1, offsets[node + 1] - offsets[node]);
  }
  return { ...neighbours, columnCount: otherCount, rowScales };
}
