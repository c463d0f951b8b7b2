/**
 * Push-relabel with global relabelling: Goldberg and Tarjan, "A New Approach to the Maximum-Flow Problem",
 * 1988. Ours needs no capacities on the edges.
 */
import { type Adjacency, mirrors } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { Worklist } from "../../common/worklist.ts";

/** The label of a copy from which no unmet demand can be reached. */
export const CUT_OFF = 2 ** 29;
const PUSH_NS = 40;
const ENTRY_NS = 3.5;

/**
 * A maximum flow from a left copy of each node to the right copies of its
 * neighbours. It uses up the given `supply` of the left copies and `demand` of the right ones.
 */
export class DoubleCoverFlow {
  /** At most the number of steps to unmet demand; exact after `maximise`. */
  readonly leftLabels: Int32Array;
  readonly rightLabels: Int32Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly mirror: Int32Array;
  private readonly supply: Float64Array;
  private readonly demand: Float64Array;
  /** What the row's right copy receives from the entry's left copy. */
  private readonly received: Float64Array;
  /** Whether the row's left copy sends anything to the entry's right copy. */
  private readonly sends: Uint8Array;
  /** Where a row's next scan starts, so that a hub is not read anew for each push. */
  private readonly leftNext: Int32Array;
  private readonly rightNext: Int32Array;
  private readonly waiting: Worklist;
  private readonly queue: Int32Array;
  private pushNs = 0;

  constructor(graph: Adjacency, supply: Float64Array, demand: Float64Array) {
    const size = supply.length;
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.mirror = mirrors(graph);
    this.supply = supply;
    this.demand = demand;
    this.received = new Float64Array(graph.targets.length);
    this.sends = new Uint8Array(graph.targets.length);
    this.leftLabels = new Int32Array(size).fill(1);
    this.rightLabels = new Int32Array(size);
    this.leftNext = graph.offsets.slice();
    this.rightNext = graph.offsets.slice();
    this.waiting = new Worklist(size);
    for (let node = 0; node < size; node++) if (supply[node] > 0) this.waiting.push(node);
    this.queue = new Int32Array(size);
  }

  /** Returns false if the work runs out first. */
  maximise(work: Work): boolean {
    const { queue, targets, waiting } = this;
    const measureNs =
      200 + (waiting.size / (queue.length || 1)) * (20 * queue.length + 2 * ENTRY_NS * targets.length);
    work.spend(3000 + 10 * queue.length + 4 * targets.length);
    do {
      if (work.exhausted) return false;
      this.pushNs = 0;
      // Labels are measured afresh once the pushes have cost as much as that does.
      while (this.waiting.size > 0 && this.pushNs < measureNs) this.push(this.waiting.pop());
      this.measureLabels();
      work.spend(this.pushNs + measureNs);
    } while (this.waiting.size > 0);
    return true;
  }

  /** Sends a left copy's whole supply to its lowest neighbour, which returns what it cannot use. */
  private push(left: number): void {
    const entry = this.lowestReceiver(left);
    if (entry < 0) return;
    const right = this.targets[entry];
    this.received[this.mirror[entry]] += this.supply[left];
    this.sends[entry] = 1;
    let excess = this.supply[left] - this.demand[right];
    this.demand[right] = Math.max(0, -excess);
    this.supply[left] = 0;
    while (excess > 0) {
      const back = this.lowestSender(right);
      const amount = Math.min(excess, this.received[back]);
      excess -= amount;
      this.received[back] -= amount;
      if (this.received[back] === 0) this.sends[this.mirror[back]] = 0;
      this.supply[this.targets[back]] += amount;
      this.waiting.push(this.targets[back]);
    }
  }

  /** Relabels the copy by the entry that it returns. Gives -1 if it is cut off. */
  private lowestReceiver(left: number): number {
    const { targets, rightLabels } = this;
    const start = this.offsets[left];
    const end = this.offsets[left + 1];
    const floor = this.leftLabels[left] - 1;
    let best = -1;
    let least = CUT_OFF;
    let read = 0;
    for (let entry = this.leftNext[left]; read < end - start && least > floor; read++) {
      if (rightLabels[targets[entry]] < least) {
        least = rightLabels[targets[entry]];
        best = entry;
      }
      if (++entry === end) entry = start;
    }
    this.pushNs += PUSH_NS + ENTRY_NS * read;
    this.leftLabels[left] = least + 1;
    if (best >= 0) this.leftNext[left] = best;
    return best;
  }

  /** As `lowestReceiver`, among the entries that carry flow. The copy has one. */
  private lowestSender(right: number): number {
    const { targets, leftLabels, received } = this;
    const start = this.offsets[right];
    const end = this.offsets[right + 1];
    const floor = this.rightLabels[right] - 1;
    let best = -1;
    let least = 2 * CUT_OFF - 1;
    let read = 0;
    for (let entry = this.rightNext[right]; read < end - start && least > floor; read++) {
      if (received[entry] > 0 && leftLabels[targets[entry]] < least) {
        least = leftLabels[targets[entry]];
        best = entry;
      }
      if (++entry === end) entry = start;
    }
    this.pushNs += PUSH_NS + ENTRY_NS * read;
    this.rightLabels[right] = least + 1;
    this.rightNext[right] = best;
    return best;
  }

  /** A breadth-first search back from the unmet demand. */
  private measureLabels(): void {
    const { leftLabels, rightLabels, queue, offsets, targets, sends } = this;
    leftLabels.fill(CUT_OFF);
    rightLabels.fill(CUT_OFF);
    let tail = 0;
    for (let right = 0; right < queue.length; right++) {
      if (this.demand[right] === 0) continue;
      rightLabels[right] = 0;
      queue[tail++] = right;
    }
    for (let head = 0; head < tail; head++) {
      const right = queue[head];
      for (let entry = offsets[right]; entry < offsets[right + 1]; entry++) {
        const left = targets[entry];
        if (leftLabels[left] < CUT_OFF) continue;
        leftLabels[left] = rightLabels[right] + 1;
        for (let out = offsets[left]; out < offsets[left + 1]; out++) {
          if (!sends[out] || rightLabels[targets[out]] < CUT_OFF) continue;
          rightLabels[targets[out]] = rightLabels[right] + 2;
          queue[tail++] = targets[out];
        }
      }
    }
  }
}
