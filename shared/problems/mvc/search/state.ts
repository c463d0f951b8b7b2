import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { CliqueSearch } from "../../clique/search/state.ts";
import { slowdownOf } from "../../common/pace.ts";
import { allEqual, countOf, flaggedTotal } from "../../common/subsets.ts";
import type { SearchState, Stage } from "../../stage.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { type Shape, shapeOf } from "../shape.ts";

export type CoverStage = Stage<CoverSearch, CoverParameters>;

/** One component of the kernel, with what is known of it. */
interface Component extends CoverGraph {
  /** The flags of the best cover. The stages improve it in place. */
  best: Uint8Array;
  lowerBound: number;
  /** A label for each node. With equal weights, the nodes of one label are a clique. */
  cliqueLabels: Int32Array;
}

/** What the stages of the search share. */
export class CoverSearch implements Component, SearchState {
  readonly graph: Adjacency;
  readonly weights: Float64Array;
  readonly best: Uint8Array;
  readonly cliqueLabels: Int32Array;
  lowerBound: number;
  /** Each clique's nodes, once iterated greedy has run. */
  partition: Adjacency | null = null;
  /** How often annealing had each node in the independent set. */
  visits: Int32Array | null = null;
  complement: CliqueSearch | null = null;
  readonly shape: Shape;
  readonly random: Random;
  readonly size: number;
  readonly density: number;
  readonly equalWeights: boolean;
  readonly slowdown: number;
  /** The work that the whole search of this component has, for each node. */
  readonly msPerNode: number;
  private readonly report: { value(weight: number): number; bound(weight: number): number };

  /** `report` turns this component's numbers into the whole instance's. */
  constructor(component: Component, report: CoverSearch["report"], work: Work, random: Random) {
    this.graph = component.graph;
    this.weights = component.weights;
    this.best = component.best;
    this.cliqueLabels = component.cliqueLabels;
    this.lowerBound = component.lowerBound;
    this.random = random;
    this.size = this.weights.length;
    this.density = this.graph.targets.length / this.size ** 2;
    this.equalWeights = allEqual(this.weights);
    this.slowdown = slowdownOf(this.graph);
    this.msPerNode = work.remainingMs / this.slowdown / this.size;
    this.shape = shapeOf(component, work);
    this.report = report;
  }

  get weight(): number {
    return flaggedTotal(this.best, this.weights);
  }

  /** The number of nodes in the best independent set. */
  get setSize(): number {
    return countOf(this.best, 0);
  }

  get value(): number {
    return this.report.value(this.weight);
  }

  get bound(): number {
    return this.report.bound(this.lowerBound);
  }

  get closed(): boolean {
    return this.weight <= this.lowerBound;
  }

  features(): { size: number } & Record<string, number> {
    const { size, setSize, partition } = this;
    return {
      size: Math.log(size),
      degree: Math.log(1 + this.density * size),
      density: this.density,
      ...this.shape,
      equalWeights: +this.equalWeights,
      setSize: Math.log(1 + setSize),
      setShare: setSize / size,
      tightness: partition ? setSize / rowCount(partition) : 0,
    };
  }

  raiseBound(bound: number): void {
    this.lowerBound = Math.max(this.lowerBound, bound);
  }
}
