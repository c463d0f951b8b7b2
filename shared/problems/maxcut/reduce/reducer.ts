import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { EditableGraph } from "../../common/editable-graph.ts";
import { slowdownOf } from "../../common/pace.ts";
import type { SearchState } from "../../stage.ts";
import { sumOverEdges } from "../value.ts";

/** Nodes up to this degree are looked at first. */
const LOW_DEGREE = 4;

export interface CutReduction {
  /** The kernel, with ascending rows. */
  graph: WeightedAdjacency;
  /** Each kernel node's number in the whole graph. */
  nodes: Int32Array;
  /** What a lifted cut weighs beyond the kernel's, at least. */
  offset: number;
  /** An upper bound on the kernel's cuts, which may be infinite. */
  bound: number;
  /** The removed nodes in order, and their edges at the time. */
  removals: Int32Array;
  rows: WeightedAdjacency;
}

/** A graph that reductions take nodes out of, while its best cut plus `offset` stays the same. */
export class CutReducer implements SearchState {
  readonly value = Number.NEGATIVE_INFINITY;
  readonly graph: EditableGraph;
  /** Sums are exact while all weights are multiples of one over this. */
  readonly finest: number;
  readonly totalWeight: number;
  /** The share of the edges that the hub has, where the caller has looked. */
  hubShare = 0;
  fitsFlow = false;
  readonly slowdown: number;
  offset = 0;
  private ceiling = Number.POSITIVE_INFINITY;
  private readonly unit: number;
  private readonly removals: Int32Array;

  constructor(whole: WeightedAdjacency, work: Work, unit = 1) {
    this.unit = unit;
    this.slowdown = slowdownOf(whole);
    this.totalWeight = sumOverEdges(whole, Math.abs);
    this.graph = new EditableGraph(whole, LOW_DEGREE);
    this.graph.touchAll();
    this.removals = new Int32Array(rowCount(whole));
    this.finest = Math.min(8, 2 ** Math.max(0, 52 - Math.ceil(Math.log2(this.totalWeight))));
    work.spend(5000 + 10 * this.removals.length + whole.targets.length);
  }

  get bound(): number {
    return this.ceiling * this.unit;
  }

  /** Takes an upper bound on the cuts of what is left. */
  tighten(bound: number): void {
    this.ceiling = Math.min(this.ceiling, this.offset + Math.floor(bound));
  }

  get closed(): boolean {
    return this.graph.nodeCount === 0;
  }

  /** Takes out a node whose edges add `gain` to the cut when all its neighbours are on one side. */
  remove(node: number, gain: number): void {
    this.removals[this.removals.length - this.graph.nodeCount] = node;
    this.graph.remove(node);
    this.offset += gain;
  }

  /** Ties a node to the side of `leader`, or to the other side, and passes its edges on to it. */
  contract(node: number, leader: number, opposite: boolean): void {
    const { graph } = this;
    const start = graph.tidy(node);
    const end = start + graph.degrees[node];
    let sum = 0;
    for (let entry = start; entry < end; entry++) sum += graph.weights[entry];
    this.remove(node, opposite ? sum : 0);
    for (let entry = start; entry < end; entry++) {
      if (graph.targets[entry] === leader) continue;
      graph.join(leader, graph.targets[entry], opposite ? -graph.weights[entry] : graph.weights[entry]);
    }
  }

  finish(work: Work): CutReduction {
    this.graph.work = work;
    const kernel = this.graph.compact();
    const removals = this.removals.subarray(0, this.removals.length - this.graph.nodeCount);
    const rows = this.graph.rowsOf(removals);
    return { ...kernel, offset: this.offset, bound: this.ceiling - this.offset, removals, rows };
  }
}

/** Puts each removed node, last first, on its better side. */
export function liftCut({ nodes, removals, rows }: CutReduction, sides: Uint8Array): Uint8Array {
  const lifted = new Uint8Array(nodes.length + removals.length);
  for (let at = 0; at < nodes.length; at++) lifted[nodes[at]] = sides[at];
  for (let at = removals.length - 1; at >= 0; at--) {
    let field = 0;
    for (let entry = rows.offsets[at]; entry < rows.offsets[at + 1]; entry++) {
      field += rows.weights[entry] * (1 - 2 * lifted[rows.targets[entry]]);
    }
    lifted[removals[at]] = field > 0 ? 1 : 0;
  }
  return lifted;
}
