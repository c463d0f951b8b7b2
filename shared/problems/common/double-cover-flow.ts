/**
 * FIFO push-relabel with global relabelling: Goldberg and Tarjan, "A new approach to the maximum-flow problem",
 * 1988. Ours runs on a double cover without building it, and stops at a maximum preflow.
 */
import { type Adjacency, mirrors } from "../../graph/adjacency.ts";
import { Work } from "../../support/work.ts";
import { Worklist } from "./worklist.ts";

/** The label of a copy from which no unmet demand can be reached. */
const CUT_OFF = 2 ** 29;
const COPY_NS = 14;
const ARC_NS = 3.5;
const PUSH_NS = 22;

/** Node v has the copies 2v and 2v + 1. An entry has an arc from each copy c of its row: 2 * entry + c % 2. */
export class DoubleCoverFlow {
  /** By arc. The caller sets the capacities here. */
  readonly residuals: Float64Array;
  /** By copy. The caller sets the supplies here, and the demands as negative numbers. */
  readonly excesses: Float64Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly crossing: Uint8Array;
  private readonly mirror: Int32Array;
  /** At most the number of arcs to unmet demand. */
  private readonly labels: Int32Array;
  /** Where a copy's next scan starts. */
  private readonly currentEntries: Int32Array;
  private readonly active: Worklist;
  private readonly queue: Int32Array;

  /** Rows must be ascending. The arcs of a `crossing` entry lead from even copies to odd ones, and the reverse. */
  constructor(graph: Adjacency, crossing: Uint8Array) {
    const copies = 2 * (graph.offsets.length - 1);
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.crossing = crossing;
    this.mirror = mirrors(graph);
    this.residuals = new Float64Array(2 * graph.targets.length);
    this.excesses = new Float64Array(copies);
    this.labels = new Int32Array(copies);
    this.currentEntries = new Int32Array(copies);
    this.active = new Worklist(copies);
    this.queue = new Int32Array(copies);
  }

  /** The copy that an entry's arc from `copy` leads to. */
  head(copy: number, entry: number): number {
    return 2 * this.targets[entry] + ((copy & 1) ^ this.crossing[entry]);
  }

  /** After `maximise`, these copies are the sink's side of a minimum cut. */
  reachesDemand(copy: number): boolean {
    return this.labels[copy] < CUT_OFF;
  }

  /** Returns false if the work runs out first. */
  maximise(work: Work): boolean {
    const { active, excesses } = this;
    const relabelNs = 200 + COPY_NS * excesses.length + ARC_NS * this.residuals.length;
    work.spend(3000 + relabelNs);
    for (let copy = 0; copy < excesses.length; copy++) if (excesses[copy] > 0) active.push(copy);
    for (;;) {
      this.relabelAll();
      work.spend(relabelNs);
      if (active.size === 0) return true;
      if (work.exhausted) return false;
      // Labels are measured afresh once the pushes have cost as much as that does.
      const pushing = new Work(Math.min(work.remainingMs, relabelNs / 1e6), work);
      while (active.size > 0 && !pushing.exhausted) this.dischargeSome(pushing);
    }
  }

  private dischargeSome(work: Work): void {
    const { active, excesses, residuals, labels, offsets, mirror, currentEntries } = this;
    let costNs = 0;
    while (active.size > 0 && costNs < 2000) {
      const copy = active.pop();
      const end = offsets[(copy >> 1) + 1];
      let entry = currentEntries[copy];
      costNs += COPY_NS;
      if (labels[copy] >= CUT_OFF) continue;
      for (; entry < end; entry++, costNs += ARC_NS) {
        const arc = 2 * entry + (copy & 1);
        const head = this.head(copy, entry);
        if (labels[head] >= labels[copy] || residuals[arc] === 0) continue;
        const amount = Math.min(excesses[copy], residuals[arc]);
        residuals[arc] -= amount;
        residuals[2 * mirror[entry] + (head & 1)] += amount;
        excesses[copy] -= amount;
        excesses[head] += amount;
        if (excesses[head] > 0) active.push(head);
        costNs += PUSH_NS;
        if (excesses[copy] === 0) break;
      }
      currentEntries[copy] = entry;
      if (entry < end) continue;
      this.relabel(copy);
      costNs += ARC_NS * (end - currentEntries[copy]);
    }
    work.spend(costNs);
  }

  private relabel(copy: number): void {
    const { offsets, residuals, labels } = this;
    let least = CUT_OFF;
    for (let entry = offsets[copy >> 1]; entry < offsets[(copy >> 1) + 1]; entry++) {
      if (residuals[2 * entry + (copy & 1)] > 0) least = Math.min(least, labels[this.head(copy, entry)]);
    }
    labels[copy] = least + 1;
    this.currentEntries[copy] = offsets[copy >> 1];
    this.active.push(copy);
  }

  /** A breadth-first search back from the unmet demand. */
  private relabelAll(): void {
    const { labels, queue, offsets, residuals, mirror, excesses } = this;
    let tail = 0;
    for (let copy = 0; copy < labels.length; copy++) {
      labels[copy] = excesses[copy] < 0 ? 0 : CUT_OFF;
      if (excesses[copy] < 0) queue[tail++] = copy;
      this.currentEntries[copy] = offsets[copy >> 1];
    }
    for (let at = 0; at < tail; at++) {
      const copy = queue[at];
      for (let entry = offsets[copy >> 1]; entry < offsets[(copy >> 1) + 1]; entry++) {
        const other = this.head(copy, entry);
        if (labels[other] < CUT_OFF || residuals[2 * mirror[entry] + (other & 1)] === 0) continue;
        labels[other] = labels[copy] + 1;
        queue[tail++] = other;
      }
    }
  }
}
