import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { Worklist } from "../../common/worklist.ts";
import type { SearchState } from "../../stage.ts";
import type { SetCoverInstance } from "../instance.ts";
import { slowdownOf } from "../state.ts";

/** The sets or the elements, each listing items of the other side. */
export class Side {
  readonly offsets: Int32Array;
  readonly targets: Int32Array;
  readonly removed: Uint8Array;
  /** How many of its items are left. */
  readonly sizes: Int32Array;
  /** Those that have lost an item since the rules last looked at them. */
  readonly changed: Worklist;

  constructor({ offsets, targets }: Adjacency) {
    const count = offsets.length - 1;
    this.offsets = offsets;
    this.targets = targets;
    this.removed = new Uint8Array(count);
    this.sizes = new Int32Array(count);
    this.changed = new Worklist(count);
    for (let line = 0; line < count; line++) {
      this.sizes[line] = this.lengthOf(line);
      this.changed.push(line);
    }
  }

  lengthOf(line: number): number {
    return this.offsets[line + 1] - this.offsets[line];
  }
}

/** An instance while rules take sets into the cover and remove sets and elements. */
export class Reduction implements SearchState {
  readonly value = Number.POSITIVE_INFINITY;
  readonly closed = false;
  readonly slowdown: number;
  readonly sets: Side;
  readonly elements: Side;
  readonly costs: Float64Array;
  /** Sets that an optimal cover holds, and their cost. */
  readonly taken: number[] = [];
  paid = 0;
  private readonly unit: number;

  /** Takes the free sets and removes the empty ones at any budget, since the searches divide by cost and size. */
  constructor(instance: SetCoverInstance, unit: number, work: Work) {
    const { columns, rows, costs } = instance;
    this.slowdown = slowdownOf(instance);
    this.sets = new Side(columns);
    this.elements = new Side(rows);
    this.costs = costs;
    this.unit = unit;
    work.spend(4000 + 15 * (costs.length + rowCount(rows)));
    for (let set = 0; set < costs.length; set++) {
      if (this.sets.sizes[set] === 0) this.remove(this.sets, set, work);
      else if (costs[set] === 0) this.take(set, work);
    }
  }

  get bound(): number {
    return this.paid * this.unit;
  }

  take(set: number, work: Work): void {
    const { sets, elements } = this;
    this.taken.push(set);
    this.paid += this.costs[set];
    for (let entry = sets.offsets[set]; entry < sets.offsets[set + 1]; entry++) {
      if (!elements.removed[sets.targets[entry]]) this.remove(elements, sets.targets[entry], work);
    }
    this.remove(sets, set, work);
  }

  remove(side: Side, line: number, work: Work): void {
    const other = side === this.sets ? this.elements : this.sets;
    side.removed[line] = 1;
    for (let entry = side.offsets[line]; entry < side.offsets[line + 1]; entry++) {
      other.sizes[side.targets[entry]]--;
      other.changed.push(side.targets[entry]);
    }
    work.spend(10 + 4 * side.lengthOf(line));
  }
}
