/**
 * Branch and bound on 1-trees: Held and Karp, "The Traveling-Salesman Problem and Minimum Spanning Trees:
 * Part II", 1971. Ours branches on one edge, and drops the edges whose alpha-nearness passes the gap.
 */
import { sequence } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { EdgeList } from "../graph/edge-list.ts";
import { Fragments } from "../graph/fragments.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";
import { alphaNearness } from "./alpha-nearness.ts";
import { OneTree } from "./one-tree.ts";

const STEPS = 16;
const FIRST_STEP = 3;
const STEP_DECAY = 0.88;
/** Alphas come from a sort of about seven digits. */
const ALPHA_ERROR = 1e-6;
const STEP_NODE_NS = 12;
const BRANCH_NS = 4000;
const BRANCH_EDGE_NS = 70;

/** With a tour at or near the optimum, it proves small instances quickly. */
export class BranchAndBound {
  /** The shortest cycle known. It may use missing arcs, if no better one has turned up. */
  cycle: Int32Array;
  private upper: number;
  private readonly graph: SymmetricInstance;
  private readonly tree: OneTree;
  private readonly work: Work;

  constructor(graph: SymmetricInstance, cycle: Int32Array, work: Work) {
    this.graph = graph;
    this.cycle = cycle;
    this.upper = Math.min(graph.lengthOf(cycle), 2 * graph.longest);
    this.tree = new OneTree(graph);
    this.work = work;
  }

  /** True if no tour is shorter than `cycle`; false if the work ran out. */
  prove(penalties: Float64Array): boolean {
    const { graph } = this;
    const edges = new EdgeList(graph.size);
    for (let a = 0; a < graph.size; a++) {
      for (let b = 0; b < a; b++) if (graph.cost(a, b) < graph.missing) edges.add(a, b, graph.cost(a, b));
    }
    this.work.spend(graph.size * graph.size * graph.costNs);
    const value = this.tree.among(edges, penalties, this.work);
    if (this.tree.edges.count < graph.size) return true;
    return this.explore(
      forcing(this.withoutDearEdges(edges, penalties, value), -1, graph.size),
      0,
      penalties.slice(),
    );
  }

  /** Searches the tours within `edges`. Forced edges stand there as fixed, and `paid` is their cost. */
  private explore(edges: EdgeList, paid: number, penalties: Float64Array): boolean {
    while (!this.work.exhausted) {
      const value = this.ascend(edges, paid, penalties);
      if (this.graph.provenBy(value) >= this.upper) return true;
      const [a, b] = this.branchingEdge(penalties);
      edges = this.withoutDearEdges(edges, penalties, value);
      const edge = edges.indexOf(a, b);
      if (edge < 0) return false;
      if (!this.explore(forcing(edges, edge, penalties.length), paid + edges.costs[edge], penalties.slice()))
        return false;
      edges.costs[edge] = Infinity;
    }
    return false;
  }

  /** Improves the penalties and returns their bound: Infinity if nothing is left to search here. */
  private ascend(edges: EdgeList, paid: number, penalties: Float64Array): number {
    const { graph, tree, work } = this;
    const { excess } = tree;
    const trial = penalties.slice();
    const previous = new Int32Array(graph.size);
    let best = -Infinity;
    for (let step = 0, stepSize = FIRST_STEP; step <= STEPS; step++, stepSize *= STEP_DECAY) {
      // The last step returns to the best penalties, so as to leave their tree in place.
      const value = paid + tree.among(edges, step < STEPS ? trial : penalties, work);
      if (tree.edges.count < graph.size || graph.provenBy(value) >= this.upper) return Infinity;
      let squaredNorm = 0;
      for (let node = 0; node < graph.size; node++) squaredNorm += excess[node] * excess[node];
      if (squaredNorm === 0) {
        this.keepTree();
        return Infinity;
      }
      if (value > best) penalties.set(trial);
      best = Math.max(best, value);
      const length = (stepSize * (this.upper - value)) / squaredNorm;
      for (let node = 0; node < graph.size; node++)
        trial[node] += length * (0.7 * excess[node] + 0.3 * previous[node]);
      previous.set(excess);
      work.spend(graph.size * STEP_NODE_NS);
    }
    return best;
  }

  /** A 1-tree with all degrees at two is a tour. */
  private keepTree(): void {
    const { graph } = this;
    const { count, ends } = this.tree.edges;
    const fragments = new Fragments(graph);
    for (let edge = 0; edge < count; edge++) fragments.join(ends[2 * edge], ends[2 * edge + 1]);
    const cycle = fragments.close(sequence(graph.size));
    if (graph.lengthOf(cycle) >= this.upper) return;
    this.cycle = cycle;
    this.upper = graph.lengthOf(cycle);
  }

  /** The dearest free edge of the tree at a node that has too many. */
  private branchingEdge(penalties: Float64Array): [number, number] {
    const { edges, excess } = this.tree;
    let chosen: [number, number] = [-1, -1];
    let dearest = FIXED;
    for (let edge = 0; edge < edges.count; edge++) {
      const a = edges.ends[2 * edge];
      const b = edges.ends[2 * edge + 1];
      const key = edges.costs[edge] + penalties[a] + penalties[b];
      if (key <= dearest || (excess[a] <= 0 && excess[b] <= 0)) continue;
      chosen = [a, b];
      dearest = key;
    }
    return chosen;
  }

  /** Drops the edges that no shorter tour can hold, given a tree of this value under these penalties. */
  private withoutDearEdges(edges: EdgeList, penalties: Float64Array, value: number): EdgeList {
    const { graph } = this;
    const { count, ends, costs } = edges;
    const alphas = alphaNearness(graph, edges, penalties);
    const error = ALPHA_ERROR * penalties.reduce((sum, penalty) => sum + Math.abs(penalty), Math.abs(value));
    const kept = new EdgeList(Math.min(count, 4 * graph.size));
    for (let edge = 0; edge < count; edge++) {
      if (costs[edge] === Infinity) continue;
      const bound = value + alphas[edge] * (1 - ALPHA_ERROR) - error;
      if (graph.provenBy(bound) < this.upper) kept.add(ends[2 * edge], ends[2 * edge + 1], costs[edge]);
    }
    this.work.spend(BRANCH_NS + count * BRANCH_EDGE_NS);
    return kept;
  }
}

/** The edges with the chosen one fixed too, and without the rest at any node that then has two. */
function forcing({ count, ends, costs }: EdgeList, chosen: number, size: number): EdgeList {
  const isFixed = (edge: number): boolean => edge === chosen || costs[edge] === FIXED;
  const fixedAt = new Uint8Array(size);
  for (let end = 0; end < 2 * count; end++) if (isFixed(end >> 1)) fixedAt[ends[end]]++;
  const kept = new EdgeList(count);
  for (let edge = 0; edge < count; edge++) {
    const a = ends[2 * edge];
    const b = ends[2 * edge + 1];
    if (isFixed(edge)) kept.add(a, b, FIXED);
    else if (fixedAt[a] < 2 && fixedAt[b] < 2) kept.add(a, b, costs[edge]);
  }
  return kept;
}
