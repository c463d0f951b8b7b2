/**
 * Unconfined nodes: Xiao and Nagamochi, "Confining sets and avoiding bottleneck cases: A simple maximum
 * independent set algorithm in degree-3 graphs", 2013. Ours takes weights, and includes domination.
 */

import type { EditableGraph } from "../../common/editable-graph.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverReducer } from "./reducer.ts";

/**
 * Suppose that every best independent set holds a node. A neighbour that could be swapped in at no loss
 * contradicts that, unless one further node blocks the swap; then that node is always in the set too, and
 * the test goes on.
 */
export class UnconfinedTest {
  private readonly graph: EditableGraph;
  private readonly weights: Float64Array;
  private readonly tuned: CoverParameters;
  /** The test in which a node was last assumed to be in the set, or found beside such a node. */
  private readonly seenIn: Int32Array;
  /** For a node of the border, the weight of the set's nodes beside it. */
  private readonly displaced: Float64Array;
  private readonly border: Int32Array;
  private borderSize = 0;
  private test = 0;
  private blocker = -1;

  constructor({ graph, weights }: CoverReducer, tuned: CoverParameters) {
    this.tuned = tuned;
    this.graph = graph;
    this.weights = weights;
    this.seenIn = new Int32Array(weights.length);
    this.displaced = new Float64Array(weights.length);
    this.border = new Int32Array(weights.length);
  }

  /** Whether some optimal cover is found to hold the node. */
  isUnconfined(node: number): boolean {
    this.test++;
    this.borderSize = 0;
    this.blocker = node;
    for (let assumed = 1; assumed <= this.tuned.unconfinedDepth && this.blocker >= 0; assumed++) {
      this.assumeInSet(this.blocker);
      this.blocker = -1;
      for (let at = 0; at < this.borderSize; at++) {
        const rival = this.border[at];
        if (this.graph.degrees[rival] <= this.borderSize + assumed && this.swapsIn(rival)) return true;
      }
      this.graph.spend(this.borderSize);
    }
    return false;
  }

  private assumeInSet(node: number): void {
    const { graph, seenIn, displaced, test } = this;
    const start = graph.tidy(node);
    seenIn[node] = test;
    for (let entry = start; entry < start + graph.degrees[node]; entry++) {
      const other = graph.targets[entry];
      if (seenIn[other] !== test) {
        seenIn[other] = test;
        displaced[other] = 0;
        this.border[this.borderSize++] = other;
      }
      displaced[other] += this.weights[node];
    }
    graph.spend(4 + graph.degrees[node]);
  }

  /** Notes the blocker if a single node is all that stands in the way. */
  private swapsIn(rival: number): boolean {
    const { graph, seenIn, weights, test } = this;
    let margin = weights[rival] - this.displaced[rival];
    if (margin < 0) return false;
    const start = graph.tidy(rival);
    const end = start + graph.degrees[rival];
    let outsiders = 0;
    let outsider = -1;
    let entry = start;
    for (; entry < end && (margin >= 0 || outsiders < 2); entry++) {
      const other = graph.targets[entry];
      if (seenIn[other] === test) continue;
      outsiders++;
      outsider = other;
      margin -= weights[other];
    }
    graph.spend(4 + entry - start);
    if (outsiders === 1 && graph.degrees[outsider] <= this.tuned.hubDegree) this.blocker = outsider;
    return margin >= 0;
  }
}
