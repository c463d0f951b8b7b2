import { type Adjacency, sequence } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { SetCoverInstance } from "../instance.ts";

/** Some chosen sets, with a weight on each element, and what each move would change in the uncovered weight. */
export class PartialCover {
  cost = 0;
  readonly chosen: Uint8Array;
  readonly weights: Float64Array;
  /** The weights that a chosen set alone covers, or that another set would newly cover. */
  readonly scores: Float64Array;
  /** The elements that no chosen set holds. */
  readonly uncovered: Int32Array;
  uncoveredCount: number;
  /** The chosen sets whose scores the last `take` lowered. */
  readonly relieved: Int32Array;
  relievedCount = 0;
  private readonly columns: Adjacency;
  private readonly rows: Adjacency;
  private readonly work: Work;
  private readonly costs: Float64Array;
  /** How many chosen sets hold each element, and the exclusive or of their numbers. */
  private readonly counts: Int32Array;
  private readonly owners: Int32Array;
  /** An uncovered element's place in `uncovered`. */
  private readonly places: Int32Array;

  /** Takes over `weights`. */
  constructor(
    { columns, rows, costs }: SetCoverInstance,
    weights: Float64Array,
    start: Uint8Array,
    work: Work,
  ) {
    this.work = work;
    this.columns = columns;
    this.rows = rows;
    this.costs = costs;
    this.weights = weights;
    this.chosen = new Uint8Array(costs.length);
    this.scores = new Float64Array(costs.length);
    this.counts = new Int32Array(weights.length);
    this.owners = new Int32Array(weights.length);
    this.relieved = new Int32Array(weights.length);
    this.uncovered = sequence(weights.length);
    this.places = this.uncovered.slice();
    this.uncoveredCount = weights.length;
    this.work.spend(6000 + 30 * weights.length + 10 * costs.length);
    for (let element = 0; element < weights.length; element++) this.spread(element, weights[element]);
    for (let set = 0; set < costs.length; set++) if (start[set]) this.take(set);
  }

  take(set: number): void {
    const { offsets, targets } = this.columns;
    const { counts, owners, weights, scores, uncovered, places } = this;
    const score = scores[set];
    this.relievedCount = 0;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) {
      const element = targets[entry];
      const owner = owners[element];
      owners[element] = owner ^ set;
      const others = counts[element]++;
      if (others === 1) {
        scores[owner] -= weights[element];
        this.relieved[this.relievedCount++] = owner;
      } else if (others === 0) {
        this.spread(element, -weights[element]);
        const last = uncovered[--this.uncoveredCount];
        uncovered[places[element]] = last;
        places[last] = places[element];
      }
    }
    this.move(set, 1, score);
  }

  drop(set: number): void {
    const { offsets, targets } = this.columns;
    const { counts, owners, weights, scores } = this;
    const score = scores[set];
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) {
      const element = targets[entry];
      owners[element] ^= set;
      const others = --counts[element];
      if (others === 1) scores[owners[element]] += weights[element];
      else if (others === 0) {
        this.spread(element, weights[element]);
        this.places[element] = this.uncoveredCount;
        this.uncovered[this.uncoveredCount++] = element;
      }
    }
    this.move(set, 0, score);
  }

  /** The element must be uncovered. */
  raiseWeight(element: number, amount: number): void {
    this.weights[element] += amount;
    this.spread(element, amount);
  }

  /** What a set gained by being taken is what it would lose by being dropped, and the reverse. */
  private move(set: number, flag: number, score: number): void {
    this.scores[set] = score;
    this.chosen[set] = flag;
    this.cost += (2 * flag - 1) * this.costs[set];
    this.work.spend(20 + 9 * (this.columns.offsets[set + 1] - this.columns.offsets[set]));
  }

  private spread(element: number, amount: number): void {
    const { offsets, targets } = this.rows;
    const { scores } = this;
    const end = offsets[element + 1];
    for (let entry = offsets[element]; entry < end; entry++) scores[targets[entry]] += amount;
    this.work.spend(13 + 1.1 * (end - offsets[element]));
  }
}
