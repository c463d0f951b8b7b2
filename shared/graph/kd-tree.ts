import { type Filter, type Finder, identity, type Shortlist } from "./costs.ts";

/** Points in three dimensions, under a length that never falls as an offset grows. */
interface Space {
  size: number;
  coordinates: Float64Array;
  costNs: number;
  length(dx: number, dy: number, dz: number): number;
}

const LEAF_SIZE = 8;
const MIXED = -1;
const ANYWHERE = -1;
const VISIT_NS = 9;

/**
 * A balanced tree of boxes, numbered as a heap. Unlike a flat R-tree it serves the globe and 3D
 * metrics, and skips whole boxes by toll or group, which keeps spanning trees near-linear.
 */
export class KdTree {
  private readonly space: Space;
  /** Ordered so that near cities are mostly near in the list. */
  readonly cities: Int32Array;
  private readonly firstLeaf: number;
  /** Leaf `firstLeaf + i` holds `cities[starts[i]]` up to `starts[i + 1]`. */
  private readonly starts: Int32Array;
  private readonly leafOf: Int32Array;
  /** Lowest x, y, z, then highest x, y, z of each box. */
  private readonly boxes: Float64Array;
  /** The two axes along which the points spread most. They define the quadrants. */
  private readonly across: number;
  private readonly along: number;

  constructor(space: Space) {
    this.space = space;
    this.cities = identity(space.size);
    this.firstLeaf = 2 ** Math.max(0, Math.ceil(Math.log2(space.size / LEAF_SIZE)));
    this.starts = new Int32Array(this.firstLeaf + 1);
    this.leafOf = new Int32Array(space.size);
    this.boxes = new Float64Array(12 * this.firstLeaf);
    this.split(1, 0, space.size);
    const spread = (axis: number) => this.boxes[9 + axis] - this.boxes[6 + axis];
    [this.across, this.along] = [0, 1, 2].sort((a, b) => spread(b) - spread(a));
  }

  /** From 0 to 3: where `other` lies as seen from `city`. -1 if it is in the same place. */
  quadrantOf(city: number, other: number): number {
    const at = this.space.coordinates;
    const dx = at[3 * other + this.across] - at[3 * city + this.across];
    const dy = at[3 * other + this.along] - at[3 * city + this.along];
    if (dx > 0 && dy >= 0) return 0;
    if (dx <= 0 && dy > 0) return 1;
    if (dx < 0 && dy <= 0) return 2;
    return dy < 0 ? 3 : -1;
  }

  /** Given a quadrant, it looks only there. */
  finder(filter: Filter, quadrant = ANYWHERE): Finder {
    const { firstLeaf, starts, cities } = this;
    const lowestToll = new Float64Array(2 * firstLeaf).fill(Infinity);
    const soleGroup = new Int32Array(2 * firstLeaf);
    for (let leaf = 0; leaf < firstLeaf; leaf++) {
      const box = firstLeaf + leaf;
      soleGroup[box] = filter.groups[cities[starts[leaf]]];
      for (let slot = starts[leaf]; slot < starts[leaf + 1]; slot++) {
        lowestToll[box] = Math.min(lowestToll[box], filter.tolls[cities[slot]]);
        if (filter.groups[cities[slot]] !== soleGroup[box]) soleGroup[box] = MIXED;
      }
    }
    for (let box = firstLeaf - 1; box > 0; box--) {
      lowestToll[box] = Math.min(lowestToll[2 * box], lowestToll[2 * box + 1]);
      soleGroup[box] = soleGroup[2 * box] === soleGroup[2 * box + 1] ? soleGroup[2 * box] : MIXED;
    }
    const view = {
      tolls: filter.tolls,
      groups: filter.groups,
      quadrant,
      lowestToll,
      soleGroup,
      stack: new Int32Array(64),
    };
    return (city, group, list) => this.search(view, city, group, list);
  }

  /** Works outwards from the city's own leaf, so that equal points each find their own neighbours. */
  private search(view: View, city: number, group: number, list: Shortlist): number {
    const { space, boxes, cities, starts, firstLeaf } = this;
    const { tolls, groups, lowestToll, soleGroup, stack, quadrant } = view;
    const at = space.coordinates;
    const x = at[3 * city];
    const y = at[3 * city + 1];
    const z = at[3 * city + 2];
    const home = this.leafOf[city];
    let top = 0;
    let visits = 0;
    for (let shift = 30 - Math.clz32(home); shift >= 0; shift--) stack[top++] = (home >> shift) ^ 1;
    stack[top++] = home;
    while (top > 0) {
      const box = stack[--top];
      visits++;
      if (soleGroup[box] === group) continue;
      const b = 6 * box;
      const dx = beyond(x, boxes[b], boxes[b + 3]);
      const dy = beyond(y, boxes[b + 1], boxes[b + 4]);
      const dz = beyond(z, boxes[b + 2], boxes[b + 5]);
      if (space.length(dx, dy, dz) + lowestToll[box] >= list.limit) continue;
      if (quadrant !== ANYWHERE && !this.reaches(box, city, quadrant)) continue;
      if (box < firstLeaf) {
        const nearer = this.offset(2 * box, city) <= this.offset(2 * box + 1, city) ? 2 * box : 2 * box + 1;
        stack[top++] = nearer ^ 1;
        stack[top++] = nearer;
        visits += 2;
        continue;
      }
      for (let slot = starts[box - firstLeaf]; slot < starts[box - firstLeaf + 1]; slot++) {
        const other = cities[slot];
        visits++;
        if (groups[other] === group) continue;
        const cost = space.length(x - at[3 * other], y - at[3 * other + 1], z - at[3 * other + 2]);
        const key = cost + tolls[other];
        if (key >= list.limit) continue;
        if (quadrant === ANYWHERE || this.quadrantOf(city, other) === quadrant) list.offer(other, key);
      }
    }
    return visits * (VISIT_NS + space.costNs);
  }

  private reaches(box: number, city: number, quadrant: number): boolean {
    const { boxes } = this;
    const x = this.space.coordinates[3 * city + this.across];
    const y = this.space.coordinates[3 * city + this.along];
    const across = 6 * box + this.across;
    const along = 6 * box + this.along;
    if (quadrant === 0) return boxes[across + 3] > x && boxes[along + 3] >= y;
    if (quadrant === 1) return boxes[across] <= x && boxes[along + 3] > y;
    if (quadrant === 2) return boxes[across] < x && boxes[along] <= y;
    return boxes[across + 3] >= x && boxes[along] < y;
  }

  /** A cheap measure of how far the city is from the box, to choose which of two to open first. */
  private offset(box: number, city: number): number {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const low = this.boxes[6 * box + axis];
      sum += beyond(this.space.coordinates[3 * city + axis], low, this.boxes[6 * box + 3 + axis]);
    }
    return sum;
  }

  private split(box: number, from: number, to: number): void {
    const { boxes, cities } = this;
    const at = this.space.coordinates;
    let widest = 0;
    for (let axis = 0, width = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let slot = from; slot < to; slot++) {
        const value = at[3 * cities[slot] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      boxes[6 * box + axis] = low;
      boxes[6 * box + 3 + axis] = high;
      if (high - low > width) {
        width = high - low;
        widest = axis;
      }
    }
    if (box >= this.firstLeaf) {
      this.starts[box - this.firstLeaf + 1] = to;
      for (let slot = from; slot < to; slot++) this.leafOf[cities[slot]] = box;
      return;
    }
    const middle = (from + to) >> 1;
    this.select(widest, from, to - 1, middle);
    this.split(2 * box, from, middle);
    this.split(2 * box + 1, middle, to);
  }

  /** Hoare's selection, with scrambled pivots: sorted or mirrored input must not make it quadratic. */
  private select(axis: number, first: number, last: number, rank: number): void {
    const { cities } = this;
    const at = this.space.coordinates;
    for (let turn = rank; first < last; turn++) {
      const pivot = at[3 * cities[first + ((Math.imul(turn, 0x9e3779b1) >>> 8) % (last - first + 1))] + axis];
      let low = first;
      let high = last;
      while (low <= high) {
        while (at[3 * cities[low] + axis] < pivot) low++;
        while (at[3 * cities[high] + axis] > pivot) high--;
        if (low > high) break;
        const city = cities[low];
        cities[low++] = cities[high];
        cities[high--] = city;
      }
      if (high < rank) first = low;
      if (rank < low) last = high;
    }
  }
}

/** A filter with its summary for each box. */
interface View extends Filter {
  quadrant: number;
  lowestToll: Float64Array;
  soleGroup: Int32Array;
  stack: Int32Array;
}

function beyond(value: number, low: number, high: number): number {
  if (value < low) return low - value;
  return value > high ? value - high : 0;
}
