import { type Adjacency, sequence } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { SetCoverInstance } from "../instance.ts";

/**
 * Each element has four numbers side by side, so that one read from memory brings them all: how many chosen
 * sets hold it, the exclusive or of their numbers, its weight, and its place in `uncovered`.
 */
const OWNER = 1;
const WEIGHT = 2;
const PLACE = 3;
/** Moves are so quick that each charge would slow them, so charges are booked in batches of this many ns. */
const BATCH_NS = 5000;

/** Some chosen sets, with a weight on each element, and what each move would change in the uncovered weight. */
export class PartialCover {
  cost = 0;
  readonly chosen: Uint8Array;
  /** A chosen set's loss: the weight that it alone covers. Another set's gain: the weight that it would newly cover. */
  readonly scores: Int32Array;
  /** The elements that no chosen set holds. */
  readonly uncovered: Int32Array;
  uncoveredCount: number;
  /** The chosen sets whose losses the last `take` lowered. */
  readonly relieved: Int32Array;
  relievedCount = 0;
  /** The set that the last `bestSwap` would drop, or -1. */
  partner = -1;
  private readonly columns: Adjacency;
  private readonly rows: Adjacency;
  private readonly costs: Float64Array;
  private readonly work: Work;
  private readonly records: Int32Array;
  /** For `bestSwap`: how much of each chosen set's loss the new set would cover. All 0 between calls. */
  private readonly shared: Int32Array;
  private readonly critical: Int32Array;
  private batchNs = 0;

  constructor(
    { columns, rows, costs }: SetCoverInstance,
    weights: Int32Array,
    start: Uint8Array,
    work: Work,
  ) {
    this.work = work;
    this.columns = columns;
    this.rows = rows;
    this.costs = costs;
    this.chosen = new Uint8Array(costs.length);
    this.scores = new Int32Array(costs.length);
    this.shared = new Int32Array(costs.length);
    this.records = new Int32Array(4 * weights.length);
    this.relieved = new Int32Array(weights.length);
    this.critical = new Int32Array(weights.length);
    this.uncovered = sequence(weights.length);
    this.uncoveredCount = weights.length;
    work.spend(6000 + 20 * weights.length + 10 * costs.length);
    for (let element = 0; element < weights.length; element++) {
      this.records[4 * element + PLACE] = element;
      this.addWeight(element, weights[element]);
    }
    for (let set = 0; set < costs.length; set++) if (start[set]) this.take(set);
  }

  take(set: number): void {
    const { offsets, targets } = this.columns;
    const { records, scores, uncovered, relieved } = this;
    const score = scores[set];
    const end = offsets[set + 1];
    let relievedCount = 0;
    let updates = 0;
    for (let entry = offsets[set]; entry < end; entry++) {
      const element = targets[entry];
      const owner = records[4 * element + OWNER];
      records[4 * element + OWNER] = owner ^ set;
      const others = records[4 * element]++;
      if (others === 1) {
        scores[owner] -= records[4 * element + WEIGHT];
        relieved[relievedCount++] = owner;
      } else if (others === 0) {
        updates += this.addToScores(element, -records[4 * element + WEIGHT]);
        const last = uncovered[--this.uncoveredCount];
        uncovered[records[4 * element + PLACE]] = last;
        records[4 * last + PLACE] = records[4 * element + PLACE];
      }
    }
    this.relievedCount = relievedCount;
    this.finishMove(set, 1, score, updates);
  }

  drop(set: number): void {
    const { offsets, targets } = this.columns;
    const { records, scores } = this;
    const score = scores[set];
    const end = offsets[set + 1];
    let updates = 0;
    for (let entry = offsets[set]; entry < end; entry++) {
      const element = targets[entry];
      records[4 * element + OWNER] ^= set;
      const others = --records[4 * element];
      if (others === 1) scores[records[4 * element + OWNER]] += records[4 * element + WEIGHT];
      else if (others === 0) {
        updates += this.addToScores(element, records[4 * element + WEIGHT]);
        records[4 * element + PLACE] = this.uncoveredCount;
        this.uncovered[this.uncoveredCount++] = element;
      }
    }
    this.finishMove(set, 0, score, updates);
  }

  /**
   * What dropping one more set could save once `set` is taken: its cost at `rate`, less the loss left to it.
   * Looks only at the sets whose losses would fall, except `kept`, and leaves the best in `partner`.
   */
  bestSwap(set: number, rate: number, kept: number): number {
    const { offsets, targets } = this.columns;
    const { records, scores, costs, shared, critical } = this;
    const end = offsets[set + 1];
    let count = 0;
    // Lists the elements that one set covers, without a branch: none could be predicted.
    for (let entry = offsets[set]; entry < end; entry++) {
      const element = targets[entry];
      critical[count] = element;
      count += +(records[4 * element] === 1);
    }
    // Their owners take their place in the list, each once.
    let ownerCount = 0;
    for (let at = 0; at < count; at++) {
      const record = 4 * critical[at];
      const owner = records[record + OWNER];
      const before = shared[owner];
      shared[owner] = before + records[record + WEIGHT];
      critical[ownerCount] = owner;
      ownerCount += +(before === 0);
    }
    let most = 0;
    let partner = -1;
    for (let at = 0; at < ownerCount; at++) {
      const owner = critical[at];
      const saving = rate * costs[owner] - scores[owner] + shared[owner];
      shared[owner] = 0;
      if (saving <= most || owner === kept) continue;
      most = saving;
      partner = owner;
    }
    this.partner = partner;
    this.spend(18 + 2.5 * (end - offsets[set]) + 4.2 * count + 5 * ownerCount);
    return most;
  }

  weightOf(element: number): number {
    return this.records[4 * element + WEIGHT];
  }

  addWeight(element: number, amount: number): void {
    const { records } = this;
    records[4 * element + WEIGHT] += amount;
    if (records[4 * element] === 0) this.spend(1.1 * this.addToScores(element, amount));
    else if (records[4 * element] === 1) this.scores[records[4 * element + OWNER]] += amount;
  }

  spend(nanoseconds: number): void {
    this.batchNs += nanoseconds;
    if (this.batchNs < BATCH_NS) return;
    this.work.spend(this.batchNs);
    this.batchNs = 0;
  }

  /** What a set gained by being taken is what it would lose by being dropped, and the reverse. */
  private finishMove(set: number, flag: number, score: number, updates: number): void {
    const { offsets } = this.columns;
    this.scores[set] = score;
    this.chosen[set] = flag;
    this.cost += (2 * flag - 1) * this.costs[set];
    this.spend(35 + 3.8 * (offsets[set + 1] - offsets[set]) + 0.3 * updates);
  }

  /** Returns how many scores changed, and a dozen more for the start of the loop. */
  private addToScores(element: number, amount: number): number {
    const { offsets, targets } = this.rows;
    const { scores } = this;
    const end = offsets[element + 1];
    for (let entry = offsets[element]; entry < end; entry++) scores[targets[entry]] += amount;
    return 12 + end - offsets[element];
  }
}
