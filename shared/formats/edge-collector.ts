import type { EdgeData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { NumberList } from "./number-list.ts";
import { isUnweighted, type ReadContext } from "./reading.ts";

/** Gathers edges within the limit, and stores weights only once one of them matters. */
export class EdgeCollector {
  private readonly sources = new NumberList(Int32Array);
  private readonly targets = new NumberList(Int32Array);
  private weights: NumberList<Float64Array> | null = null;
  private weighted = false;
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
    if (weight !== 1 && !this.weighted) this.startWeights();
    this.sources.push(source);
    this.targets.push(target);
    this.weights?.push(weight);
  }

  finish(nodeCount: number, nodeWeights: Float64Array | null = null): EdgeData {
    const { context } = this;
    const keepsNodeWeights = context.weights === "nodes" && !isUnweighted(context);
    if (!keepsNodeWeights && nodeWeights?.some((weight) => weight !== 1))
      context.log.ignored.add("node weights");
    return {
      kind: "edges",
      nodeCount,
      sources: this.sources.finish(),
      targets: this.targets.finish(),
      weights: this.weights?.finish() ?? null,
      nodeWeights: keepsNodeWeights ? nodeWeights : null,
      directed: this.context.shape === "tour" && this.context.directed === true,
    };
  }

  private startWeights(): void {
    const { context } = this;
    this.weighted = true;
    if (context.weights !== "edges" || isUnweighted(context)) {
      context.log.ignored.add("edge weights");
      return;
    }
    this.weights = new NumberList(Float64Array);
    for (let edge = 0; edge < this.count; edge++) this.weights.push(1);
  }
}
