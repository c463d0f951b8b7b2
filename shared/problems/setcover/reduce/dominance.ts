import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { fromFlags } from "../../common/subsets.ts";
import { Worklist } from "../../common/worklist.ts";
import type { SetCoverInstance } from "../instance.ts";
import { restrict } from "../restrict.ts";

/** Inclusion is likely, and cheap to test, only where the lists are short. */
const MOST_CANDIDATES = 48;
const LONGEST_LIST = 512;
const EFFORT_NS = 2;

export interface SetCoverReduction {
  kernel: SetCoverInstance;
  /** Each kernel set's number in the whole instance. */
  sets: Int32Array;
  /** Sets that an optimal cover holds besides the kernel's. */
  taken: number[];
}

/** Takes sets that are free or alone on an element, and drops dominated sets and elements. */
export function reduceSetCover(whole: SetCoverInstance, work: Work): SetCoverReduction {
  const reducer = new SetCoverReducer(whole);
  work.spend(4000 + 15 * (whole.costs.length + rowCount(whole.rows)));
  reducer.takeFree();
  if (!work.exhausted) reducer.dropCostDominated(work);
  reducer.run(work);
  const sets = fromFlags(reducer.sets.removed, 0);
  const kernel = restrict(whole, sets, fromFlags(reducer.elements.removed, 0), work);
  return { kernel, sets, taken: reducer.taken };
}

/** The sets or the elements, each listing items of the other side. */
class Side {
  readonly offsets: Int32Array;
  readonly targets: Int32Array;
  readonly removed: Uint8Array;
  /** How many of its items are left. */
  readonly sizes: Int32Array;
  readonly touched: Worklist;
  readonly marks: Int32Array;

  constructor({ offsets, targets }: Adjacency) {
    const count = offsets.length - 1;
    this.offsets = offsets;
    this.targets = targets;
    this.removed = new Uint8Array(count);
    this.sizes = new Int32Array(count);
    this.marks = new Int32Array(count);
    this.touched = new Worklist(count);
    for (let row = 0; row < count; row++) {
      this.sizes[row] = this.lengthOf(row);
      this.touched.push(row);
    }
  }

  lengthOf(row: number): number {
    return this.offsets[row + 1] - this.offsets[row];
  }
}

class SetCoverReducer {
  readonly sets: Side;
  readonly elements: Side;
  readonly taken: number[] = [];
  private readonly costs: Float64Array;
  private readonly found = new Int32Array(LONGEST_LIST);
  private mark = 0;
  private effort = 0;

  constructor({ columns, rows, costs }: SetCoverInstance) {
    this.sets = new Side(columns);
    this.elements = new Side(rows);
    this.costs = costs;
  }

  /** Runs whatever the budget, since the searches divide by costs. */
  takeFree(): void {
    for (let set = 0; set < this.costs.length; set++) {
      if (this.sets.sizes[set] === 0) this.remove(this.sets, this.elements, set);
      else if (this.costs[set] === 0) this.take(set);
    }
  }

  /** Drops the sets that cost more than covering each of their elements by its cheapest set. */
  dropCostDominated(work: Work): void {
    const { sets, elements, costs } = this;
    const cheapest = new Float64Array(elements.sizes.length).fill(Number.POSITIVE_INFINITY);
    for (let element = 0; element < cheapest.length; element++) {
      for (let entry = elements.offsets[element]; entry < elements.offsets[element + 1]; entry++) {
        const cost = costs[elements.targets[entry]];
        if (cost < cheapest[element]) cheapest[element] = cost;
      }
    }
    for (let set = 0; set < costs.length; set++) {
      let excess = costs[set];
      for (let entry = sets.offsets[set]; entry < sets.offsets[set + 1] && excess > 0; entry++) {
        excess -= cheapest[sets.targets[entry]];
      }
      if (excess > 0 && !sets.removed[set]) this.remove(sets, elements, set);
    }
    work.spend(2.5 * sets.targets.length);
  }

  run(work: Work): void {
    const { sets, elements } = this;
    while (!work.exhausted && sets.touched.size + elements.touched.size > 0) {
      if (elements.touched.size > 0) this.examineElement(elements.touched.pop());
      if (sets.touched.size > 0) this.examineSet(sets.touched.pop());
      work.spend(20 + this.effort * EFFORT_NS);
      this.effort = 0;
    }
  }

  private examineSet(set: number): void {
    const { sets, elements, costs, found } = this;
    if (sets.removed[set]) return;
    if (sets.sizes[set] === 0) this.remove(sets, elements, set);
    else {
      let at = this.findSupersets(sets, elements, set) - 1;
      while (at >= 0 && costs[found[at]] > costs[set]) at--;
      if (at >= 0) this.remove(sets, elements, set);
    }
  }

  /** An element that is in all of another's sets is covered whenever that one is. */
  private examineElement(element: number): void {
    const { sets, elements } = this;
    if (elements.removed[element]) return;
    if (elements.sizes[element] === 1) {
      let entry = elements.offsets[element];
      while (sets.removed[elements.targets[entry]]) entry++;
      this.take(elements.targets[entry]);
      return;
    }
    for (let at = this.findSupersets(elements, sets, element) - 1; at >= 0; at--) {
      this.remove(elements, sets, this.found[at]);
    }
  }

  /** Puts in `found` other rows that list all that this row lists, and returns how many. */
  private findSupersets(side: Side, other: Side, row: number): number {
    const { found } = this;
    if (side.sizes[row] > MOST_CANDIDATES || side.lengthOf(row) > LONGEST_LIST) return 0;
    let rarest = -1;
    for (let entry = side.offsets[row]; entry < side.offsets[row + 1]; entry++) {
      const item = side.targets[entry];
      if (!other.removed[item] && (rarest < 0 || other.sizes[item] < other.sizes[rarest])) rarest = item;
    }
    this.effort += 2 * side.lengthOf(row);
    if (other.sizes[rarest] > MOST_CANDIDATES || other.lengthOf(rarest) > LONGEST_LIST) return 0;
    let count = 0;
    for (let entry = other.offsets[rarest]; entry < other.offsets[rarest + 1]; entry++) {
      const rival = other.targets[entry];
      if (rival !== row && !side.removed[rival] && side.sizes[rival] >= side.sizes[row])
        found[count++] = rival;
    }
    this.effort += 3 * other.lengthOf(rarest);
    for (let entry = side.offsets[row]; entry < side.offsets[row + 1] && count > 0; entry++) {
      const item = side.targets[entry];
      if (item !== rarest && !other.removed[item]) count = this.keepListing(side, other, item, count);
    }
    return count;
  }

  /** Keeps those of the found rows that list the item. */
  private keepListing(side: Side, other: Side, item: number, count: number): number {
    if (other.lengthOf(item) > LONGEST_LIST) return 0;
    const { found } = this;
    const mark = ++this.mark;
    for (let entry = other.offsets[item]; entry < other.offsets[item + 1]; entry++) {
      side.marks[other.targets[entry]] = mark;
    }
    let kept = 0;
    for (let at = 0; at < count; at++) if (side.marks[found[at]] === mark) found[kept++] = found[at];
    this.effort += 8 + other.lengthOf(item) + count;
    return kept;
  }

  private take(set: number): void {
    const { sets, elements } = this;
    this.taken.push(set);
    for (let entry = sets.offsets[set]; entry < sets.offsets[set + 1]; entry++) {
      if (!elements.removed[sets.targets[entry]]) this.remove(elements, sets, sets.targets[entry]);
    }
    this.remove(sets, elements, set);
  }

  private remove(side: Side, other: Side, row: number): void {
    side.removed[row] = 1;
    for (let entry = side.offsets[row]; entry < side.offsets[row + 1]; entry++) {
      other.sizes[side.targets[entry]]--;
      other.touched.push(side.targets[entry]);
    }
    this.effort += 4 + 2 * side.lengthOf(row);
  }
}
