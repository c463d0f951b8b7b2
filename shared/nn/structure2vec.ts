import { sequence, transpose } from "../graph/adjacency.ts";
import { joined } from "./joined.ts";
import { type Matrix, outputsOf, runner } from "./kernels.ts";
import { add, dense, denseShapes, joinRows, relu, type Shapes, type Tensors } from "./layers.ts";
import type { NetworkSize, Observation, ObservationShape } from "./observation.ts";
import { productWith, type SparseMatrix } from "./sparse.ts";

/** The `kind` of this architecture in a weight file. */
export const STRUCTURE2VEC = "structure2vec";

/** More neighbours than this send no stronger message: dense graphs then stay in the trained range. */
const CROWD = 16;

export interface QNetwork extends NetworkSize, ObservationShape {
  tensors: Tensors;
}

export function qNetworkShapes(network: NetworkSize & ObservationShape): Shapes {
  const { width } = network;
  const shapes = denseShapes("embed", network.featureCount, width);
  for (let round = 0; round < network.rounds; round++) {
    Object.assign(shapes, denseShapes(`round${round}`, (network.relations + 1) * width, width));
  }
  return {
    ...shapes,
    ...denseShapes("node", width, width),
    ...denseShapes("pooled", width, width),
    ...denseShapes("out", width, network.actionsPerNode + 1),
  };
}

/**
 * One row a node, the observations one after another: the advantage of each of the node's actions,
 * then its share of the state's value. Q(s, a) = value(s) + advantage(a) - the best advantage.
 */
export function qForward(network: QNetwork, observations: Observation[]): Matrix {
  const { tensors, relations, featureCount } = network;
  const starts = new Int32Array(observations.length + 1);
  observations.forEach(({ nodeCount }, index) => {
    starts[index + 1] = starts[index] + nodeCount;
  });
  const nodeCount = starts[observations.length];
  const parts = observations.map(({ features }) => features);
  const features = parts.length === 1 ? parts[0] : joined(Float32Array, parts);
  const aggregate = productWith(messageMatrix(observations, nodeCount, relations));

  let state = dense(runner.constant(features, [nodeCount, featureCount]), tensors, "embed", "relu");
  for (let round = 0; round < network.rounds; round++) {
    const previous = state;
    state = runner.scope(() => {
      const messages = joinRows(aggregate(previous), relations + 1);
      return add(previous, dense(messages, tensors, `round${round}`, "relu"));
    }, previous);
  }

  const rowScales = new Float32Array(observations.map((observation) => 1 / observation.nodeCount));
  const members = { offsets: starts, targets: sequence(nodeCount), columnCount: nodeCount };
  const pooled = dense(productWith({ ...members, rowScales })(state), tensors, "pooled", "linear");
  const context = productWith({ ...transpose(members, nodeCount), columnCount: observations.length })(pooled);
  return dense(relu(add(dense(state, tensors, "node", "linear"), context)), tensors, "out", "linear");
}

/** `qForward`'s numbers for each observation, with no tensor left behind. */
export function qOutputs(network: QNetwork, observations: Observation[]): Float32Array[] {
  const outputs = outputsOf(() => qForward(network, observations));
  return splitOutputs(network, observations, outputs);
}

/** Views of each observation's rows. */
export function splitOutputs(
  { actionsPerNode }: ObservationShape,
  observations: Observation[],
  outputs: Float32Array,
): Float32Array[] {
  let end = 0;
  return observations.map(({ nodeCount }) => {
    const start = end;
    end += nodeCount * (actionsPerNode + 1);
    return outputs.subarray(start, end);
  });
}

/** Where an action's advantage stands in its observation's outputs. */
export function outputIndex({ actionsPerNode }: ObservationShape, action: number): number {
  return action + Math.floor(action / actionsPerNode);
}

/**
 * For each node, one row a relation and a last row for the node itself, so that a round is one sparse
 * and one dense product. A message is the mean of its senders times the root of their number, so that
 * many neighbours count for more than few.
 */
function messageMatrix(observations: Observation[], nodeCount: number, relations: number): SparseMatrix {
  const entryCount = observations.reduce((total, { neighbours }) => total + neighbours.length, nodeCount);
  const offsets = new Int32Array(nodeCount * (relations + 1) + 1);
  const targets = new Int32Array(entryCount);
  const isWeighted = observations.some(({ edgeWeights }) => edgeWeights);
  const weights = isWeighted ? new Float32Array(entryCount).fill(1) : null;
  // Where entries are multiplied anyway, the row scales ride along.
  const rowScales = weights ? null : new Float32Array(offsets.length - 1).fill(1);
  let row = 0;
  let entry = 0;
  let base = 0;
  for (const observation of observations) {
    const { neighbours, edgeWeights } = observation;
    for (let node = 0; node < observation.nodeCount; node++) {
      for (let relation = 0; relation < relations; relation++) {
        const from = observation.offsets[node * relations + relation];
        const to = observation.offsets[node * relations + relation + 1];
        const scale = to > from ? Math.sqrt(Math.min(to - from, CROWD)) / (to - from) : 1;
        for (let source = from; source < to; source++) {
          if (weights) weights[entry] = edgeWeights ? scale * edgeWeights[source] : scale;
          targets[entry++] = base + neighbours[source];
        }
        if (rowScales) rowScales[row] = scale;
        offsets[++row] = entry;
      }
      targets[entry++] = base + node;
      offsets[++row] = entry;
    }
    base += observation.nodeCount;
  }
  return { offsets, targets, columnCount: nodeCount, weights, rowScales };
}
