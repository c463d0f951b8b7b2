import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Observation } from "../../../nn/observation.ts";
import { actionsAmong, type Environment, type Policy, passesOver } from "../../policy.ts";
import { ResidualGraph, unitFree } from "../../residual-graph.ts";
import { bipartiteGraph, type SetCoverInstance } from "../instance.ts";
import { observeSets, SET_FEATURE_COUNT } from "./features.ts";
import { recipe } from "./recipe.ts";

const SPACING = 48;
/** Keeps ratios of costs finite where a set is free. */
const LEAST_COST = 1e-6;

/** Adds one set at a time, seeing the uncovered elements and the sets that hold any of them. */
class SetCoverEnvironment implements Environment {
  readonly picks: number[] = [];
  /** Sets come first, then elements. */
  private readonly residual: ResidualGraph;
  private readonly columns: Adjacency;
  private readonly costs: Float64Array;
  private readonly elementCount: number;
  private readonly rewardUnit: number;
  private uncovered: number;
  private liveSets = 0;

  constructor(instance: SetCoverInstance) {
    const { columns, rows, costs } = instance;
    this.residual = new ResidualGraph(bipartiteGraph(instance));
    this.columns = columns;
    this.costs = unitFree(costs).map((cost) => Math.max(cost, LEAST_COST));
    this.elementCount = rowCount(rows);
    this.uncovered = this.elementCount;
    // Covers use the cheap sets, which may cost far less than the mean.
    let cheapestTotal = 0;
    for (let element = 0; element < this.elementCount; element++) {
      const sets = rows.targets.subarray(rows.offsets[element], rows.offsets[element + 1]);
      cheapestTotal += sets.reduce(
        (least, set) => Math.min(least, this.costs[set]),
        Number.POSITIVE_INFINITY,
      );
    }
    this.rewardUnit = cheapestTotal / this.elementCount;
  }

  get done(): boolean {
    return this.uncovered === 0;
  }

  /** Counts the sets that the rest will need, at the mean coverage so far. */
  get actionsPerPass(): number {
    const covered = this.elementCount - this.uncovered;
    return covered === 0 ? 1 : actionsAmong((this.uncovered * this.picks.length) / covered, SPACING);
  }

  observe(): Observation {
    const { residual, costs } = this;
    const graph = residual.observe((node) => residual.degrees[node] > 0);
    this.liveSets = residual.nodes.length - this.uncovered;
    const liveCosts = new Float64Array(this.liveSets).map(
      (_, at) => costs[residual.nodes[at]] / this.rewardUnit,
    );
    return observeSets(graph, liveCosts);
  }

  isStale(action: number): boolean {
    return this.residual.isTouched(action);
  }

  step(action: number): number {
    const { residual, columns, costs } = this;
    const set = residual.nodes[action];
    this.uncovered -= residual.degrees[set];
    for (let entry = columns.offsets[set]; entry < columns.offsets[set + 1]; entry++) {
      const element = costs.length + columns.targets[entry];
      if (!residual.removed[element]) residual.remove(element);
    }
    this.picks.push(set);
    return -costs[set] / this.rewardUnit;
  }

  agreement(solution: Int32Array): Float32Array {
    return this.residual.listedIn(solution, this.liveSets);
  }

  solution(): Int32Array {
    return Int32Array.from(this.picks).sort();
  }
}

export const setCoverPolicy: Policy<SetCoverInstance> = {
  recipe,
  rivals: { "cost per coverage": "classical" },
  featureVersion: 1,
  featureCount: SET_FEATURE_COUNT,
  relations: 1,
  actionsPerNode: 1,
  start: (instance) => new SetCoverEnvironment(instance),
  size({ columns, rows }) {
    const meanSetSize = columns.targets.length / Math.max(1, rowCount(columns));
    const needed = Math.min(rowCount(columns), rowCount(rows), (2 * rowCount(rows)) / (meanSetSize || 1));
    const passes = passesOver(needed, SPACING);
    const edges = 2 * columns.targets.length;
    const nodes = rowCount(columns) + rowCount(rows);
    return { nodes, edges, weighted: false, passes, fullPasses: passes / 2, stepNs: 10 * edges };
  },
};
