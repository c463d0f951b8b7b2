import type { EdgeData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { NumberList } from "./number-list.ts";
import type { ReadContext } from "./reading.ts";

/** Gathers edges within the limit, and stores weights only once one of them matters. */
export class EdgeCollector {
  private readonly sources = new NumberList(Int32Array);
  private readonly targets = new NumberList(Int32Array);
  private weights: NumberList<Float64Array> | null = null;
  private readonly context: ReadContext;
  private readonly entriesPerEdge: number;
  private readonly capacity: number;

  /** `entriesPerEdge` is 2 for a format that may store each edge in both directions. */
  constructor(context: ReadContext, entriesPerEdge = 1) {
    this.context = context;
    this.entriesPerEdge = entriesPerEdge;
    this.capacity = context.limits.edges * entriesPerEdge;
  }

  get count(): number {
    return this.sources.length;
  }

  add(source: number, target: number, weight: number): void {
    const { count } = this;
    if (count >= this.capacity) enforceLimit(this.context.limits, "edges", (count + 1) / this.entriesPerEdge);
    if (weight !== 1 && this.weights === null && this.context.weights === "edges") {
      this.weights = new NumberList(Float64Array);
      for (let edge = 0; edge < count; edge++) this.weights.push(1);
    }
    this.sources.push(source);
    this.targets.push(target);
    this.weights?.push(weight);
  }

  finish(nodeCount: number, nodeWeights: Float64Array | null = null): EdgeData {
    return {
      kind: "edges",
      nodeCount,
      sources: this.sources.finish(),
      targets: this.targets.finish(),
      weights: this.weights?.finish() ?? null,
      nodeWeights: this.context.weights === "nodes" ? nodeWeights : null,
      directed: this.context.shape === "tour" && this.context.directed === true,
    };
  }
}
