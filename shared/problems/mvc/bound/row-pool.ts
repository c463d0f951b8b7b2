import { transpose } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { CoveringProgram, Iterate } from "../../common/covering-lp.ts";
import type { CoverParameters } from "../parameters.ts";

/** The rows of a cover's relaxation, each some nodes of which every cover holds a given number. */
export class RowPool {
  private readonly weights: Float64Array;
  private readonly tuned: CoverParameters;
  /** A row's key is the exclusive or of its nodes' keys. A collision only loses a row. */
  private readonly nodeKeys: Int32Array;
  private readonly keys = new Set<number>();
  private readonly offsets = [0];
  private readonly nodes: number[] = [];
  private readonly demands: number[] = [];
  /** Of the rows that the last `update` kept. */
  private prices = new Float64Array(0);

  constructor(weights: Float64Array, tuned: CoverParameters, random: Random) {
    this.tuned = tuned;
    this.weights = weights;
    this.nodeKeys = new Int32Array(weights.length).map(() => random.below(2 ** 30));
  }

  /** Adds the first `size` of `found`, unless they are a row already. */
  add(found: Int32Array, size: number, demand: number, work: Work): void {
    work.spend(80 + 6 * size);
    const key = this.keyOf(found, 0, size);
    if (this.keys.has(key)) return;
    this.keys.add(key);
    for (let at = 0; at < size; at++) this.nodes.push(found[at]);
    this.offsets.push(this.nodes.length);
    this.demands.push(demand);
  }

  toProgram(work: Work): { program: CoveringProgram; prices: Float64Array } {
    const { offsets, weights } = this;
    const demands = new Float64Array(this.demands);
    const stiffness = new Float64Array(demands.length);
    for (let row = 0; row < demands.length; row++) {
      const size = offsets[row + 1] - offsets[row];
      stiffness[row] = (this.tuned.rowPenalty * this.sumOver(row, weights)) / size / (size - demands[row]);
    }
    const prices = new Float64Array(demands.length);
    prices.set(this.prices);
    const rows = { offsets: new Int32Array(offsets), targets: new Int32Array(this.nodes) };
    work.spend(4000 + 40 * demands.length + 9 * rows.targets.length);
    return {
      program: { columns: transpose(rows, weights.length), costs: weights, demands, stiffness },
      prices,
    };
  }

  /** Keeps the dual values, and drops the rows that are slack. */
  update({ prices, amounts }: Iterate): void {
    const { offsets, nodes, demands } = this;
    const keptPrices = new Float64Array(prices.length);
    let kept = 0;
    let end = 0;
    for (let row = 0; row < prices.length; row++) {
      const start = offsets[row];
      if (prices[row] === 0 && this.sumOver(row, amounts) > demands[row] + this.tuned.purgeSlack) {
        this.keys.delete(this.keyOf(nodes, start, offsets[row + 1]));
        continue;
      }
      offsets[kept] = end;
      for (let at = start; at < offsets[row + 1]; at++) nodes[end++] = nodes[at];
      demands[kept] = demands[row];
      keptPrices[kept++] = prices[row];
    }
    offsets[kept] = end;
    offsets.length = kept + 1;
    nodes.length = end;
    demands.length = kept;
    this.prices = keptPrices.subarray(0, kept);
  }

  private keyOf(nodes: ArrayLike<number>, start: number, end: number): number {
    let key = 0;
    for (let at = start; at < end; at++) key ^= this.nodeKeys[nodes[at]];
    return key;
  }

  private sumOver(row: number, values: Float64Array): number {
    let sum = 0;
    for (let at = this.offsets[row]; at < this.offsets[row + 1]; at++) sum += values[this.nodes[at]];
    return sum;
  }
}
