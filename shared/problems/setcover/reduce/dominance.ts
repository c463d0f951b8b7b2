/**
 * Row and column dominance, as in Beasley, "An algorithm for set covering problem", 1987. We test only
 * short rows and columns for inclusion, where it is likely and cheap to find.
 */
import type { Work } from "../../../support/work.ts";
import type { Stage } from "../../stage.ts";
import type { SetCoverParameters } from "../parameters.ts";
import type { Reduction, Side } from "./reduction.ts";

/** Removed items stay in the lists, so a list may be this much longer than what is left of it. */
const LONGEST_LIST = 512;

/** Drops the sets that cost more than covering each of their elements by its cheapest set. */
export const costDominance: Stage<Reduction, SetCoverParameters> = {
  name: "cost-dominance",
  run(reduction, _, work) {
    const { sets, elements, costs } = reduction;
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
      if (excess > 0 && !sets.removed[set]) reduction.remove(sets, set, work);
    }
    work.spend(2.5 * sets.targets.length);
  },
};

/** Takes the only set of an element, and drops dominated sets and elements. */
export const dominance: Stage<Reduction, SetCoverParameters> = {
  name: "dominance",
  run(reduction, { dominanceSize }, work) {
    const { sets, elements } = reduction;
    const widerSets = new Supersets(sets, elements, dominanceSize, work);
    const widerElements = new Supersets(elements, sets, dominanceSize, work);
    while (!work.exhausted && sets.changed.size + elements.changed.size > 0) {
      if (elements.changed.size > 0) examineElement(reduction, elements.changed.pop(), widerElements, work);
      if (sets.changed.size > 0) examineSet(reduction, sets.changed.pop(), widerSets, work);
      work.spend(20);
    }
  },
};

/** A set is needless if another holds all its elements and costs no more. */
function examineSet(reduction: Reduction, set: number, wider: Supersets, work: Work): void {
  const { sets, costs } = reduction;
  if (sets.removed[set]) return;
  if (sets.sizes[set] > 0) {
    let at = wider.find(set) - 1;
    while (at >= 0 && costs[wider.found[at]] > costs[set]) at--;
    if (at < 0) return;
  }
  reduction.remove(sets, set, work);
}

/** An element that is in all of another's sets is covered whenever that one is. */
function examineElement(reduction: Reduction, element: number, wider: Supersets, work: Work): void {
  const { sets, elements } = reduction;
  if (elements.removed[element]) return;
  if (elements.sizes[element] === 1) {
    let entry = elements.offsets[element];
    while (sets.removed[elements.targets[entry]]) entry++;
    reduction.take(elements.targets[entry], work);
    return;
  }
  for (let at = wider.find(element) - 1; at >= 0; at--) reduction.remove(elements, wider.found[at], work);
}

/** Finds the lines of one side, rows or columns, that list all that a given one lists. */
class Supersets {
  readonly found = new Int32Array(LONGEST_LIST);
  private readonly side: Side;
  private readonly other: Side;
  private readonly largest: number;
  private readonly work: Work;
  private readonly marks: Int32Array;
  private mark = 0;

  constructor(side: Side, other: Side, largest: number, work: Work) {
    this.side = side;
    this.other = other;
    this.largest = largest;
    this.work = work;
    this.marks = new Int32Array(side.sizes.length);
  }

  /** Puts them in `found`, and returns how many. */
  find(line: number): number {
    const { side, other, found, largest } = this;
    if (side.sizes[line] > largest || side.lengthOf(line) > LONGEST_LIST) return 0;
    let rarest = -1;
    for (let entry = side.offsets[line]; entry < side.offsets[line + 1]; entry++) {
      const item = side.targets[entry];
      if (!other.removed[item] && (rarest < 0 || other.sizes[item] < other.sizes[rarest])) rarest = item;
    }
    this.work.spend(4 * side.lengthOf(line));
    if (other.sizes[rarest] > largest || other.lengthOf(rarest) > LONGEST_LIST) return 0;
    let count = 0;
    for (let entry = other.offsets[rarest]; entry < other.offsets[rarest + 1]; entry++) {
      const rival = other.targets[entry];
      if (rival !== line && !side.removed[rival] && side.sizes[rival] >= side.sizes[line])
        found[count++] = rival;
    }
    this.work.spend(6 * other.lengthOf(rarest));
    for (let entry = side.offsets[line]; entry < side.offsets[line + 1] && count > 0; entry++) {
      const item = side.targets[entry];
      if (item !== rarest && !other.removed[item]) count = this.keepListing(item, count);
    }
    return count;
  }

  /** Keeps those of the found lines that list the item. */
  private keepListing(item: number, count: number): number {
    const { other, found, marks } = this;
    if (other.lengthOf(item) > LONGEST_LIST) return 0;
    const mark = ++this.mark;
    for (let entry = other.offsets[item]; entry < other.offsets[item + 1]; entry++)
      marks[other.targets[entry]] = mark;
    let kept = 0;
    for (let at = 0; at < count; at++) if (marks[found[at]] === mark) found[kept++] = found[at];
    this.work.spend(2 * (8 + other.lengthOf(item) + count));
    return kept;
  }
}
