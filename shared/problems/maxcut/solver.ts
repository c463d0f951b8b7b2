import { rowCount, type WeightedAdjacency } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags, toFlags } from "../common/subsets.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { positiveWeights } from "./bound/cycle-packing.ts";
import { findHub } from "./features.ts";
import { type CutInstance, inUnits } from "./instance.ts";
import type { CutParameters } from "./parameters.ts";
import { CutReducer, type CutReduction, liftCut } from "./reduce/reducer.ts";
import { BOUNDS, REDUCTIONS, SEARCHES } from "./schedule.ts";
import { greedyCut } from "./search/greedy.ts";
import { settleLightEdges } from "./search/light-edges.ts";
import { CutState } from "./state.ts";

export class CutSolver implements Solver<CutInstance> {
  readonly kernel: CutInstance;
  private readonly whole: WeightedAdjacency;
  private readonly unit: number;
  private readonly reduction: CutReduction;
  private readonly state: CutState;
  private readonly context: SearchContext<CutParameters>;
  private readonly work: Work;
  private constructed = false;
  private replacedStart = false;

  constructor({ graph, fillsMemory }: CutInstance, work: Work, context: SearchContext<CutParameters>) {
    this.whole = graph;
    this.context = context;
    this.work = work;
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 40 * rowCount(graph) + 17 * graph.targets.length);
    const rounded = inUnits(graph);
    this.unit = rounded.unit;
    const reducer = new CutReducer(rounded.graph, work, this.unit);
    reducer.hubShare = findHub(graph, work).share;
    reducer.fitsFlow = !fillsMemory;
    context.run(REDUCTIONS, reducer, work);
    this.reduction = reducer.finish(work.slowed(reducer.slowdown));
    this.kernel = { graph: this.reduction.graph };
    this.state = new CutState(this.reduction, this.unit, context.random, work);
  }

  construct(work: Work): Solution {
    this.constructed = true;
    return greedyCut(this.kernel, work.slowed(this.state.slowdown));
  }

  bound(start: Solution, work: Work): number {
    const { state } = this;
    const adopt = (solution: Solution): boolean => state.adopt(toFlags(solution, state.sides.length), work);
    adopt(start);
    // Only the greedy rule is sure to solve bipartite components.
    if (!this.constructed) this.replacedStart = adopt(this.construct(work));
    state.tighten(positiveWeights(state.graph, work));
    this.context.run(BOUNDS, state, work);
    return state.bound;
  }

  search(_: Solution, work: Work): SearchResult {
    const { state, replacedStart } = this;
    this.context.run(SEARCHES, state, work);
    return { solution: fromFlags(state.sides), proven: state.closed, bound: state.bound, replacedStart };
  }

  lift(solution: Solution): Solution {
    const sides = liftCut(this.reduction, toFlags(solution, this.reduction.nodes.length));
    settleLightEdges(this.whole, this.unit, sides, this.state.searchWith(this.context.parameters), this.work);
    return fromFlags(sides);
  }

  project(solution: Solution): Solution {
    const { nodes } = this.reduction;
    const sides = toFlags(solution, rowCount(this.whole));
    return fromFlags(new Uint8Array(nodes.length).map((_, node) => sides[nodes[node]]));
  }
}
