/**
 * The max-cut environment of S2V-DQN: Dai, Khalil, Zhang, Dilkina and Song, "Learning Combinatorial
 * Optimization Algorithms over Graphs", 2017. Ours places each node once, where theirs moves nodes across.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Observation } from "../../../nn/observation.ts";
import { allEqual } from "../../common/subsets.ts";
import { actionsAmong, type Environment, type Policy, passesOver } from "../../policy.ts";
import { ResidualGraph, unitFree } from "../../residual-graph.ts";
import type { CutInstance } from "../instance.ts";
import { recipe } from "./recipe.ts";

const FEATURE_COUNT = 7;
const SPACING = 24;
/** One outlying weight must not carry the network's state out of its trained range. */
const MAX_MESSAGE_WEIGHT = 4;

/** Places one node at a time on side 0 or side 1, seeing the unplaced nodes and the field on each. */
class CutEnvironment implements Environment {
  readonly picks: number[] = [];
  private readonly graph: WeightedAdjacency;
  private readonly residual: ResidualGraph;
  private readonly sides: Uint8Array;
  /** How much more of the cut a node gains from its placed neighbours on side 1 than on side 0. */
  private readonly fields: Float64Array;
  private readonly weighted: boolean;
  private unplaced: number;

  constructor({ graph }: CutInstance) {
    this.graph = { ...graph, weights: unitFree(graph.weights) };
    this.weighted = isWeighted(graph);
    this.residual = new ResidualGraph(graph);
    this.sides = new Uint8Array(rowCount(graph));
    this.fields = new Float64Array(rowCount(graph));
    this.unplaced = this.residual.degrees.filter((degree) => degree > 0).length;
  }

  get done(): boolean {
    return this.unplaced === 0;
  }

  get actionsPerPass(): number {
    // Far-apart first placements would each set their own meaning of the two sides.
    return Math.min(actionsAmong(this.unplaced, SPACING), 1 + (this.picks.length >> 3));
  }

  observe(): Observation {
    const { residual, graph, fields } = this;
    const { offsets, targets, entries } = residual.observe(
      (node) => graph.offsets[node + 1] > graph.offsets[node],
    );
    const { nodes } = residual;
    const edgeWeights = this.weighted ? new Float32Array(entries.length) : null;
    const norms = new Float64Array(nodes.length);
    const meanSpins = new Float64Array(nodes.length);
    for (let at = 0; at < nodes.length; at++) {
      let squares = 0;
      for (let entry = offsets[at]; entry < offsets[at + 1]; entry++) {
        const weight = graph.weights[entries[entry]];
        if (edgeWeights)
          edgeWeights[entry] = Math.max(-MAX_MESSAGE_WEIGHT, Math.min(MAX_MESSAGE_WEIGHT, weight));
        squares += weight * weight;
      }
      norms[at] = Math.sqrt(squares);
      meanSpins[at] = softSign(fields[nodes[at]], norms[at]);
    }
    const features = new Float32Array(nodes.length * FEATURE_COUNT);
    for (let at = 0; at < nodes.length; at++) {
      const field = fields[nodes[at]];
      let open = 0;
      let expected = field;
      for (let entry = offsets[at]; entry < offsets[at + 1]; entry++) {
        const weight = graph.weights[entries[entry]];
        open += Math.abs(weight);
        expected -= weight * meanSpins[targets[entry]];
      }
      const row = at * FEATURE_COUNT;
      features[row] = Math.sign(field) * Math.log1p(Math.abs(field));
      features[row + 1] = 2 * meanSpins[at];
      features[row + 2] = 2 * softSign(expected, norms[at]);
      features[row + 3] = Math.abs(field) >= open ? Math.sign(field) : 0;
      features[row + 4] = Math.log1p(norms[at]);
      features[row + 5] = Math.log1p(open) / 2;
      features[row + 6] = 1 / (1 + offsets[at + 1] - offsets[at]);
    }
    const nodeCount = nodes.length;
    return { nodeCount, actorCount: nodeCount, features, offsets, neighbours: targets, edgeWeights };
  }

  isStale(action: number): boolean {
    return this.residual.isTouched(action >> 1);
  }

  /** The reward is the cut gained less half the weight decided: the same ranking, at far less variance. */
  step(action: number): number {
    const { offsets, targets, weights } = this.graph;
    const node = this.residual.nodes[action >> 1];
    const towardsOne = action & 1 ? 1 : -1;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      this.fields[targets[entry]] -= towardsOne * weights[entry];
    }
    this.sides[node] = action & 1;
    this.residual.remove(node);
    this.picks.push(node);
    this.unplaced--;
    return (towardsOne * this.fields[node]) / 2;
  }

  /** A cut and its mirror image are one solution: follow the one nearer to what is placed. */
  agreement(solution: Int32Array): Float32Array {
    const listed = new Set(solution);
    const matches = this.picks.filter((node) => listed.has(node) === (this.sides[node] === 1)).length;
    const agreement = new Float32Array(2 * this.residual.nodes.length);
    this.residual.nodes.forEach((node, at) => {
      if (2 * matches >= this.picks.length) agreement[2 * at + Number(listed.has(node))] = 1;
      if (2 * matches <= this.picks.length) agreement[2 * at + Number(!listed.has(node))] = 1;
    });
    return agreement;
  }

  solution(): Int32Array {
    return Int32Array.from(this.picks.filter((node) => this.sides[node] === 1)).sort();
  }
}

/** Equal positive weights are all 1 to the network, and a plain sum is far cheaper than a weighted one. */
function isWeighted({ weights }: WeightedAdjacency): boolean {
  return !allEqual(weights) || weights[0] <= 0;
}

/** A field scaled to between -1 and 1 by the norm of the edges that are still undecided. */
function softSign(field: number, norm: number): number {
  return field === 0 ? 0 : field / (Math.abs(field) + norm);
}

export const cutPolicy: Policy<CutInstance> = {
  recipe,
  rivals: { "strongest field": "classical" },
  featureVersion: 1,
  featureCount: FEATURE_COUNT,
  relations: 1,
  actionsPerNode: 2,
  start: (instance) => new CutEnvironment(instance),
  size({ graph }) {
    const nodes = rowCount(graph);
    const edges = graph.targets.length;
    const passes = 1.3 * passesOver(nodes, SPACING);
    return {
      nodes,
      edges,
      weighted: isWeighted(graph),
      passes,
      fullPasses: passes / 2.5,
      stepNs: 10 * edges,
    };
  },
};
