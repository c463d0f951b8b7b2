import type { Adjacency } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { EditableGraph } from "../common/editable-graph.ts";
import { valuesAt } from "../common/subsets.ts";
import { ConfinementTest } from "./confinement.ts";
import { settledByRelaxation } from "./relaxation.ts";

/** Neighbourhoods up to this size are tested for cliques, pair by pair. */
const LARGEST_CLIQUE = 12;
/** Looking up an edge between two nodes past this degree costs more than the test is worth. */
const HUB_DEGREE = 256;
const EFFORT_NS = 2.8;
/** A round is repeated if the share of nodes that it removed is this large against its share of the work. */
const WORTHWHILE = 0.1;

/** A graph with whole, positive node weights and ascending rows. */
export interface CoverGraph {
  graph: Adjacency;
  weights: Float64Array;
}

export interface CoverReduction extends CoverGraph {
  /** Each kernel node's number in the whole graph. */
  nodes: Int32Array;
  /** What a lifted cover weighs beyond the kernel's. */
  offset: number;
  /** Whether the relaxation is known to put every kernel node at one half. */
  halved: boolean;
  /** Records of `guards..., count, node`. Read backwards, each node is spared unless a guard is. */
  trail: number[];
}

/** Applies rules that keep an optimum, until none applies or the work runs out. */
export function reduceCover(whole: CoverGraph, work: Work): CoverReduction {
  const reducer = new CoverReducer(whole);
  work.spend(6000 + 20 * whole.weights.length);
  for (;;) {
    reducer.applyRules(work);
    const kernel = reducer.kernel(work);
    const relax = kernel.nodes.length > 0 && !work.exhausted;
    const settled = relax ? settledByRelaxation(kernel.graph, kernel.weights, work) : null;
    if (!settled?.length) return { ...kernel, halved: settled !== null };
    for (const node of settled) reducer.take(kernel.nodes[node]);
  }
}

/** The flags of the whole graph's cover, from those of the kernel's. */
export function liftCover({ nodes, trail }: CoverReduction, cover: Uint8Array, size: number): Uint8Array {
  const lifted = new Uint8Array(size).fill(1);
  for (let at = 0; at < nodes.length; at++) lifted[nodes[at]] = cover[at];
  for (let at = trail.length; at > 0; ) {
    const node = trail[--at];
    let needed = 0;
    for (let guards = trail[--at]; guards > 0; guards--) needed |= lifted[trail[--at]] ^ 1;
    lifted[node] = needed;
  }
  return lifted;
}

class CoverReducer {
  private readonly graph: EditableGraph;
  private readonly weights: Float64Array;
  private readonly confinement: ConfinementTest;
  private readonly trail: number[] = [];
  private offset = 0;

  constructor({ graph, weights }: CoverGraph) {
    this.graph = new EditableGraph({ offsets: graph.offsets, targets: graph.targets }, 2);
    this.weights = weights.slice();
    this.confinement = new ConfinementTest(this.graph, this.weights);
    // Free nodes go whatever the budget, since the searches divide by weights.
    for (let node = 0; node < weights.length; node++) {
      if (weights[node] > 0) continue;
      if (this.graph.degrees[node] > 0) this.take(node);
      else this.transfer(node, []);
    }
  }

  /** Confinement looks further than a removal touches, so a fruitful round is followed by another. */
  applyRules(work: Work): void {
    const { graph } = this;
    for (let fruitful = true; fruitful; ) {
      const { nodeCount } = graph;
      const { remainingMs } = work;
      graph.touchAll();
      for (let node = graph.nextTouched(); node >= 0; node = graph.nextTouched()) {
        if (work.exhausted) return;
        this.examine(node);
        work.spend(20 + graph.effort * EFFORT_NS);
        graph.effort = 0;
      }
      fruitful = 1 - graph.nodeCount / nodeCount > WORTHWHILE * (1 - work.remainingMs / remainingMs);
    }
  }

  kernel(work: Work): Omit<CoverReduction, "halved"> {
    const { graph, nodes } = this.graph.compact();
    const weights = valuesAt(this.weights, nodes);
    work.spend(2000 + this.graph.effort * EFFORT_NS);
    this.graph.effort = 0;
    const { offsets, targets } = graph;
    return { graph: { offsets, targets }, weights, nodes, offset: this.offset, trail: this.trail };
  }

  take(node: number): void {
    this.offset += this.weights[node];
    this.graph.remove(node);
  }

  private examine(node: number): void {
    const { graph, weights } = this;
    const start = graph.tidy(node);
    const degree = graph.degrees[node];
    let around = 0;
    let hubs = 0;
    for (let entry = start; entry < start + degree; entry++) {
      around += weights[graph.targets[entry]];
      if (graph.degrees[graph.targets[entry]] > HUB_DEGREE) hubs++;
    }
    graph.effort += degree;
    if (weights[node] >= around) this.transfer(node, this.neighbours(node));
    else if (degree <= LARGEST_CLIQUE && hubs < 2 && this.reduceNearClique(node, start, start + degree))
      return;
    else if (this.confinement.isUnconfined(node)) this.take(node);
  }

  private reduceNearClique(node: number, start: number, end: number): boolean {
    const { targets } = this.graph;
    const first = this.firstGap(start, end, -1);
    if (first < 0) {
      this.transfer(node, this.neighbours(node));
      return true;
    }
    if (end - start === 2) return this.fold(node, targets[start], targets[start + 1]);
    if (this.firstGap(start, end, first) < 0) return this.funnel(node, targets[first]);
    let second = start;
    while (second === first || this.graph.hasEdge(targets[first], targets[second])) second++;
    return this.firstGap(start, end, second) < 0 && this.funnel(node, targets[second]);
  }

  /** An entry whose node lacks an edge to a later one, leaving `skipped` aside; -1 in a clique. */
  private firstGap(start: number, end: number, skipped: number): number {
    const { graph } = this;
    for (let first = start; first < end; first++) {
      for (let second = first + 1; second < end && first !== skipped; second++) {
        if (second !== skipped && !graph.hasEdge(graph.targets[first], graph.targets[second])) return first;
      }
    }
    return -1;
  }

  /**
   * For a node whose neighbours are a clique, or together no heavier than itself. It is spared unless a
   * neighbour is, so sparing a neighbour saves that much less.
   */
  private transfer(node: number, neighbours: number[]): void {
    const { weights } = this;
    this.graph.remove(node);
    for (const other of neighbours) {
      if (weights[other] <= weights[node]) this.take(other);
      else {
        weights[other] -= weights[node];
        this.offset += weights[node];
      }
    }
    this.record(node, neighbours);
  }

  /** The middle of a path is taken only if both ends are spared, so the ends become one node. */
  private fold(node: number, first: number, second: number): boolean {
    const { graph, weights } = this;
    if (weights[node] < Math.max(weights[first], weights[second])) return false;
    const [kept, merged] = graph.degrees[first] < graph.degrees[second] ? [second, first] : [first, second];
    this.take(node);
    const inherited = this.neighbours(merged);
    graph.remove(merged);
    weights[kept] += weights[merged] - weights[node];
    for (const other of inherited) if (!graph.hasEdge(kept, other)) graph.join(kept, other);
    this.record(merged, [node]);
    this.record(node, [kept]);
    return true;
  }

  /**
   * The node's neighbours but `outlet` are a clique, so some optimum spares either it or the outlet. Both
   * go, and new edges keep the neighbours of one or the other all in the cover.
   */
  private funnel(node: number, outlet: number): boolean {
    const { graph, weights } = this;
    const clique = this.neighbours(node).filter((other) => other !== outlet);
    if (weights[outlet] !== weights[node] || clique.some((other) => weights[other] > weights[node]))
      return false;
    const own = clique.filter((other) => !graph.hasEdge(other, outlet));
    const beyond = graph.degrees[outlet] - 1 - (clique.length - own.length);
    if (own.length * beyond > own.length + beyond + 1) return false;
    for (const other of clique) if (!own.includes(other)) this.take(other);
    this.take(node);
    const far = this.neighbours(outlet);
    graph.remove(outlet);
    for (const near of own) for (const other of far) if (!graph.hasEdge(near, other)) graph.join(near, other);
    this.record(outlet, [node]);
    this.record(node, own);
    return true;
  }

  private neighbours(node: number): number[] {
    const { graph } = this;
    const start = graph.tidy(node);
    const neighbours: number[] = [];
    for (let at = 0; at < graph.degrees[node]; at++) neighbours.push(graph.targets[start + at]);
    graph.effort += 15 + neighbours.length;
    return neighbours;
  }

  private record(node: number, guards: number[]): void {
    for (const guard of guards) this.trail.push(guard);
    this.trail.push(guards.length, node);
  }
}
