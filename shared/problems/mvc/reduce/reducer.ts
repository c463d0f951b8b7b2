import type { Work } from "../../../support/work.ts";
import { EditableGraph } from "../../common/editable-graph.ts";
import { slowdownOf } from "../../common/pace.ts";
import { valuesAt } from "../../common/subsets.ts";
import type { SearchState } from "../../stage.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { type CoverReduction, Trail } from "./kernel.ts";

/** Tries one reduction around a node. When it applies, some node goes. */
type Rule = (node: number) => void;

/** A graph under reductions that keep an optimum. Each stage adds a rule to those in force. */
export class CoverReducer implements SearchState {
  readonly value = Number.POSITIVE_INFINITY;
  readonly slowdown: number;
  readonly graph: EditableGraph;
  readonly weights: Float64Array;
  readonly trail = new Trail();
  /** What every cover weighs beyond its part in the remaining graph. */
  offset = 0;
  /** The linear relaxation's bound on the whole graph. */
  relaxed = 0;
  /** The remaining graph, until the next node goes. */
  snapshot: CoverReduction | null = null;
  /** Whether structions may add edges. Until then the centres of such structions go to `deferred`. */
  increasing = false;
  readonly deferred: number[] = [];
  private readonly rules: Rule[] = [];
  private readonly toObjective: (weight: number) => number;

  constructor({ graph, weights }: CoverGraph, work: Work, toObjective = (weight: number) => weight) {
    this.graph = new EditableGraph({ offsets: graph.offsets, targets: graph.targets }, 2);
    this.weights = weights.slice();
    this.slowdown = slowdownOf(graph);
    this.toObjective = toObjective;
    this.graph.work = work;
    work.spend(6000 + 20 * weights.length);
    // Free nodes go whatever the budget, since the searches divide by weights.
    for (let node = 0; node < weights.length; node++) {
      if (weights[node] > 0) continue;
      if (this.graph.degrees[node] === 0) this.trail.insertUnless(node, []);
      this.take(node);
    }
  }

  get bound(): number {
    return this.toObjective(Math.max(this.offset, this.relaxed));
  }

  get closed(): boolean {
    return this.graph.nodeCount === 0;
  }

  /** Puts the node in the cover. */
  take(node: number): void {
    this.offset += this.weights[node];
    this.graph.remove(node);
    this.snapshot = null;
  }

  /** Tries the rule on every node, and all rules wherever the graph changes. */
  addRule(rule: Rule, work: Work): void {
    const { graph } = this;
    this.rules.push(rule);
    graph.work = work;
    if (this.rules.length === 1) graph.touchAll();
    else {
      for (let node = 0; node < this.weights.length && !work.exhausted; node++) {
        if (!graph.removed[node]) rule(node);
        if (graph.removed[node]) this.examineTouched(work);
        graph.spend(4);
      }
    }
    this.examineTouched(work);
  }

  /** The rules look further than a removal touches, so they go over all nodes again while that pays. */
  repeatRules({ worthwhileRound }: CoverParameters, work: Work, round = () => this.graph.touchAll()): void {
    for (let pays = true; pays && !work.exhausted && !this.closed; ) {
      const { nodeCount } = this.graph;
      const { remainingMs } = work;
      round();
      this.examineTouched(work);
      const used = 1 - work.remainingMs / remainingMs || 0;
      pays = 1 - this.graph.nodeCount / nodeCount > worthwhileRound * used;
    }
  }

  examineTouched(work: Work): void {
    const { graph, rules } = this;
    graph.work = work;
    for (let node = graph.nextTouched(); node >= 0 && !work.exhausted; node = graph.nextTouched()) {
      for (let at = 0; at < rules.length && !graph.removed[node]; at++) rules[at](node);
      graph.spend(6);
    }
    if (this.snapshot && this.snapshot.nodes.length !== graph.nodeCount) this.snapshot = null;
  }

  kernel(work: Work): CoverReduction {
    if (this.snapshot) return this.snapshot;
    this.graph.work = work;
    const { graph, nodes } = this.graph.compact();
    work.spend(2000);
    this.snapshot = {
      graph: { offsets: graph.offsets, targets: graph.targets },
      weights: valuesAt(this.weights, nodes),
      nodes,
      offset: this.offset,
      trail: this.trail.copy(),
    };
    return this.snapshot;
  }
}
