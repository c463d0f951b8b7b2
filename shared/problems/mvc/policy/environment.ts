import { rowCount } from "../../../graph/adjacency.ts";
import type { Observation } from "../../../nn/observation.ts";
import { actionsAmong, type Environment, type Policy, passesOver } from "../../policy.ts";
import { ResidualGraph, unitFree } from "../../residual-graph.ts";
import type { CoverInstance } from "../instance.ts";
import { recipe } from "./recipe.ts";
import { costPerCoverage } from "./rivals.ts";

const FEATURE_COUNT = 8;
const SPACING = 24;
/** Keeps ratios of weights finite where a node is free. */
const LEAST_WEIGHT = 1e-3;

/** Adds one node at a time to the cover, seeing only the edges that are still uncovered. */
class CoverEnvironment implements Environment {
  readonly picks: number[];
  private readonly residual: ResidualGraph;
  private readonly weights: Float64Array;
  private uncovered: number;

  constructor({ graph, weights, forced }: CoverInstance) {
    this.picks = Array.from(forced);
    this.residual = new ResidualGraph(graph);
    this.weights = unitFree(weights).map((weight) => Math.max(weight, LEAST_WEIGHT));
    this.uncovered = graph.targets.length / 2;
  }

  get done(): boolean {
    return this.uncovered === 0;
  }

  get actionsPerPass(): number {
    return actionsAmong(this.residual.nodes.length, SPACING);
  }

  observe(): Observation {
    const { residual, weights } = this;
    const { degrees } = residual;
    const { offsets, targets } = residual.observe((node) => degrees[node] > 0);
    const { nodes } = residual;
    // What it costs to leave a node out, which takes all of its neighbours, for each unit that it saves.
    const leaveCost = new Float64Array(nodes.length);
    for (let at = 0; at < nodes.length; at++) {
      for (let entry = offsets[at]; entry < offsets[at + 1]; entry++)
        leaveCost[at] += weights[nodes[targets[entry]]];
      leaveCost[at] /= weights[nodes[at]];
    }
    const features = new Float32Array(nodes.length * FEATURE_COUNT);
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      let cheapest = Number.POSITIVE_INFINITY;
      let pressure = 0;
      let leafWeight = 0;
      for (let entry = offsets[at]; entry < offsets[at + 1]; entry++) {
        const other = targets[entry];
        if (leaveCost[other] < cheapest) cheapest = leaveCost[other];
        pressure += 1 / (1 + leaveCost[other]);
        if (degrees[nodes[other]] === 1) leafWeight += weights[nodes[other]];
      }
      const row = at * FEATURE_COUNT;
      features[row] = Math.log(degrees[node]) / 2;
      features[row + 1] = 1 / degrees[node];
      features[row + 2] = Math.log(weights[node]) / 2;
      features[row + 3] = 2 / (1 + leaveCost[at]);
      features[row + 4] = 2 / (1 + cheapest);
      features[row + 5] = Math.log(pressure) / 2;
      features[row + 6] = Math.min(1, leafWeight / weights[node]);
      features[row + 7] = (leaveCost[at] - cheapest) / (leaveCost[at] + cheapest);
    }
    const nodeCount = nodes.length;
    return { nodeCount, actorCount: nodeCount, features, offsets, neighbours: targets, edgeWeights: null };
  }

  isStale(action: number): boolean {
    return this.residual.isTouched(action);
  }

  step(action: number): number {
    const node = this.residual.nodes[action];
    this.uncovered -= this.residual.degrees[node];
    this.residual.remove(node);
    this.picks.push(node);
    return -this.weights[node];
  }

  agreement(solution: Int32Array): Float32Array {
    return this.residual.listedIn(solution);
  }

  solution(): Int32Array {
    return Int32Array.from(this.picks).sort();
  }
}

export const coverPolicy: Policy<CoverInstance> = {
  recipe,
  rivals: { "least degree's neighbours": "classical", "cost per coverage": costPerCoverage },
  featureVersion: 1,
  featureCount: FEATURE_COUNT,
  relations: 1,
  actionsPerNode: 1,
  start: (instance) => new CoverEnvironment(instance),
  size({ graph }) {
    const nodes = rowCount(graph);
    const edges = graph.targets.length;
    // Each pick also leaves some neighbours with nothing to cover.
    const passes = 0.7 * passesOver(nodes, SPACING);
    const fullPasses = Math.min(passes / 2.5, 0.6 * SPACING);
    return { nodes, edges, weighted: false, passes, fullPasses, stepNs: 10 * edges };
  },
};
