import type { Work } from "../../../support/work.ts";
import { EditableGraph } from "../../common/editable-graph.ts";
import { totalOf, valuesAt } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverReduction } from "./kernel.ts";
import { nemhauserTrotter } from "./nemhauser-trotter.ts";
import { Structor } from "./struction.ts";
import { Trail } from "./trail.ts";
import { UnconfinedTest } from "./unconfined.ts";

/** Neighbourhoods up to this size are tested for cliques, pair by pair. */
const LARGEST_CLIQUE = 12;
/** Looking up an edge between two nodes past this degree costs more than the test is worth. */
const HUB_DEGREE = 256;
const EFFORT_NS = 3.2;
/** The least share of the nodes that a round must remove, against its share of the work. */
const WORTHWHILE = 0.2;
/** Structions that add edges are kept if, all told, at most this share of the edges is left. */
const BOLD_REMAINDER = 0.85;

/** Applies rules that keep an optimum, until none applies or the work runs out. */
export function reduceCover(whole: CoverGraph, work: Work): CoverReduction {
  const reducer = new CoverReducer(whole);
  work.spend(6000 + 20 * whole.weights.length);
  const careful = reducer.settle(work);
  if (work.exhausted || !reducer.embolden(work)) return careful;
  // In a mesh such structions set off further reductions. Elsewhere they only slow the search.
  const entries = reducer.kernel(work).graph.targets.length;
  return entries <= BOLD_REMAINDER * careful.graph.targets.length ? reducer.settle(work) : careful;
}

/** Whether a round that removed this share of the nodes, and began with `remainingMs`, should be repeated. */
function isWorthwhile(removed: number, remainingMs: number, work: Work): boolean {
  return removed > WORTHWHILE * (1 - work.remainingMs / remainingMs);
}

class CoverReducer {
  private readonly graph: EditableGraph;
  private readonly weights: Float64Array;
  private readonly confinement: UnconfinedTest;
  private readonly structor: Structor;
  private readonly trail = new Trail();
  private offset = 0;
  private bound = 0;

  constructor({ graph, weights }: CoverGraph) {
    this.graph = new EditableGraph({ offsets: graph.offsets, targets: graph.targets }, 2);
    this.weights = weights.slice();
    this.confinement = new UnconfinedTest(this.graph, this.weights);
    this.structor = new Structor(this.graph, this.weights);
    // Free nodes go whatever the budget, since the searches divide by weights.
    for (let node = 0; node < weights.length; node++) {
      if (weights[node] > 0) continue;
      if (this.graph.degrees[node] > 0) this.take(node);
      else this.transfer(node);
    }
  }

  /** Alternates the local rules with the relaxation. */
  settle(work: Work): CoverReduction {
    for (let fruitful = true; ; ) {
      this.applyRules(work);
      const kernel = this.kernel(work);
      if (!fruitful || kernel.nodes.length === 0 || work.exhausted) return kernel;
      const { remainingMs } = work;
      const settled = nemhauserTrotter(kernel.graph, kernel.weights, work);
      if (!settled) return kernel;
      for (const node of settled) this.take(kernel.nodes[node]);
      // The relaxation puts each node that still has an edge at one half.
      const halved = kernel.nodes.filter((node) => !this.graph.removed[node] && this.graph.degrees[node] > 0);
      this.bound = Math.max(this.bound, this.offset + Math.ceil(totalOf(halved, this.weights) / 2));
      if (settled.length === 0) return { ...kernel, bound: this.bound };
      fruitful = isWorthwhile(settled.length / kernel.nodes.length, remainingMs, work);
    }
  }

  /** Makes the structions that were put off, and says whether any node went. */
  embolden(work: Work): boolean {
    const { graph, structor } = this;
    const { nodeCount } = graph;
    structor.bold = true;
    for (const centre of structor.deferred) graph.touch(centre);
    this.examineTouched(work);
    return graph.nodeCount < nodeCount;
  }

  kernel(work: Work): CoverReduction {
    const { graph, nodes } = this.graph.compact();
    const weights = valuesAt(this.weights, nodes);
    work.spend(2000 + this.graph.effort * EFFORT_NS);
    this.graph.effort = 0;
    const { offset, bound, trail } = this;
    return {
      graph: { offsets: graph.offsets, targets: graph.targets },
      weights,
      nodes,
      offset,
      bound,
      trail: trail.copy(),
    };
  }

  /** The rules look further than a removal touches, so a fruitful round is followed by another. */
  private applyRules(work: Work): void {
    const { graph } = this;
    for (let fruitful = true; fruitful && !work.exhausted; ) {
      const { nodeCount } = graph;
      const { remainingMs } = work;
      graph.touchAll();
      this.examineTouched(work);
      fruitful = isWorthwhile(1 - graph.nodeCount / nodeCount, remainingMs, work);
    }
  }

  private examineTouched(work: Work): void {
    const { graph } = this;
    for (let node = graph.nextTouched(); node >= 0 && !work.exhausted; node = graph.nextTouched()) {
      this.examine(node);
      work.spend(20 + graph.effort * EFFORT_NS);
      graph.effort = 0;
    }
  }

  private take(node: number): void {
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
    if (weights[node] >= around) this.transfer(node);
    else if (degree <= LARGEST_CLIQUE && hubs < 2) this.reduceNearClique(node, start, start + degree);
    if (graph.removed[node]) return;
    if (this.confinement.isUnconfined(node)) this.take(node);
    else this.struct(node);
  }

  private struct(centre: number): void {
    const made = this.structor.apply(centre);
    if (!made) return;
    this.trail.addStruction(made.struction);
    this.offset += made.offset;
  }

  /** For neighbours that are a clique, or become one without a single node. */
  private reduceNearClique(node: number, start: number, end: number): void {
    const { targets } = this.graph;
    const first = this.firstGap(start, end, -1);
    if (first < 0) this.transfer(node);
    else if (end - start === 2) this.fold(node, targets[start], targets[start + 1]);
    else if (this.firstGap(start, end, first) < 0) this.funnel(node, targets[first]);
    else {
      let second = start;
      while (second === first || this.graph.hasEdge(targets[first], targets[second])) second++;
      if (this.firstGap(start, end, second) < 0) this.funnel(node, targets[second]);
    }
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
  private transfer(node: number): void {
    const { weights } = this;
    const neighbours = this.graph.neighbours(node);
    this.graph.remove(node);
    for (const other of neighbours) {
      if (weights[other] <= weights[node]) this.take(other);
      else {
        weights[other] -= weights[node];
        this.offset += weights[node];
      }
    }
    this.trail.insertUnless(node, neighbours);
  }

  /** The middle of a path is taken only if both ends are spared, so the ends become one node. */
  private fold(node: number, first: number, second: number): void {
    const { graph, weights } = this;
    if (weights[node] < Math.max(weights[first], weights[second])) return;
    const [kept, merged] = graph.degrees[first] < graph.degrees[second] ? [second, first] : [first, second];
    this.take(node);
    const inherited = graph.neighbours(merged);
    graph.remove(merged);
    weights[kept] += weights[merged] - weights[node];
    for (const other of inherited) if (!graph.hasEdge(kept, other)) graph.join(kept, other);
    this.trail.insertUnless(merged, [node]);
    this.trail.insertUnless(node, [kept]);
  }

  /**
   * The node's neighbours but `outlet` are a clique, so some optimum spares either it or the outlet. Both
   * go, and new edges keep the neighbours of one or the other all in the cover.
   */
  private funnel(node: number, outlet: number): void {
    const { graph, weights } = this;
    const clique = graph.neighbours(node).filter((other) => other !== outlet);
    if (weights[outlet] !== weights[node] || clique.some((other) => weights[other] > weights[node])) return;
    const own = clique.filter((other) => !graph.hasEdge(other, outlet));
    const beyond = graph.degrees[outlet] - 1 - (clique.length - own.length);
    if (own.length * beyond > own.length + beyond + 1) return;
    for (const other of clique) if (!own.includes(other)) this.take(other);
    this.take(node);
    const far = graph.neighbours(outlet);
    graph.remove(outlet);
    for (const near of own) for (const other of far) if (!graph.hasEdge(near, other)) graph.join(near, other);
    this.trail.insertUnless(outlet, [node]);
    this.trail.insertUnless(node, own);
  }
}
