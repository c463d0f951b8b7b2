import { type Adjacency, placesIn } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { slowdownOf } from "../../common/pace.ts";
import { totalOf, valuesAt } from "../../common/subsets.ts";
import type { CoverGraph } from "../../mvc/instance.ts";
import type { CoverParameters } from "../../mvc/parameters.ts";
import { peelingOrder } from "../../mvc/search/peeling.ts";
import type { SearchState, Stage } from "../../stage.ts";

export type CliqueStage = Stage<CliqueSearch, CoverParameters>;

/**
 * A search for a clique that never holds the whole complement. Nodes are numbered in reverse degeneracy
 * order, so the first nodes are the densest core, and each node has few neighbours before it.
 */
export class CliqueSearch implements SearchState {
  /** The caller's node at each place, and the place of each. */
  readonly order: Int32Array;
  readonly places: Int32Array;
  /** Each node's earlier neighbours, ascending. */
  readonly earlier: Adjacency;
  readonly weights: Float64Array;
  readonly random: Random;
  readonly slowdown: number;
  best: Int32Array = new Int32Array(0);
  bestWeight = 0;
  /** A heavier clique can only lie among this many first nodes, and weighs at most `coreBound`. */
  coreSize: number;
  coreBound: number;
  private readonly report: (weight: number) => number;

  /** `report` turns a clique's weight into the objective. */
  constructor(
    { graph, weights }: CoverGraph,
    work: Work,
    random: Random,
    report = (weight: number) => weight,
  ) {
    this.order = peelingOrder(graph, 1, work);
    this.places = placesIn(this.order);
    this.earlier = earlierNeighbours(graph, this.order, this.places);
    this.weights = valuesAt(weights, this.order);
    this.random = random;
    this.slowdown = slowdownOf(graph);
    this.coreSize = weights.length;
    this.coreBound = totalOf(this.order, weights);
    this.report = report;
    work.spend(3000 + 30 * weights.length + 8 * graph.targets.length);
  }

  get upperBound(): number {
    return this.coreSize > 0 ? Math.max(this.bestWeight, this.coreBound) : this.bestWeight;
  }

  get value(): number {
    return this.report(this.bestWeight);
  }

  get bound(): number {
    return this.report(this.upperBound);
  }

  get closed(): boolean {
    return this.upperBound === this.bestWeight;
  }

  offer(clique: Int32Array): void {
    const weight = totalOf(clique, this.weights);
    if (weight <= this.bestWeight) return;
    this.best = clique;
    this.bestWeight = weight;
  }
}

function earlierNeighbours(graph: Adjacency, order: Int32Array, places: Int32Array): Adjacency {
  const eachEdge = (visit: (first: number, later: number) => void): void => {
    for (let first = 0; first < order.length; first++) {
      for (let entry = graph.offsets[order[first]]; entry < graph.offsets[order[first] + 1]; entry++) {
        if (places[graph.targets[entry]] > first) visit(first, places[graph.targets[entry]]);
      }
    }
  };
  const offsets = new Int32Array(order.length + 1);
  eachEdge((_, later) => offsets[later + 1]++);
  for (let node = 0; node < order.length; node++) offsets[node + 1] += offsets[node];
  const next = offsets.slice();
  const targets = new Int32Array(graph.targets.length / 2);
  eachEdge((first, later) => {
    targets[next[later]++] = first;
  });
  return { offsets, targets };
}
