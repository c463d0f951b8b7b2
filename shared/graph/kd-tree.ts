/**
 * A k-d tree with buckets and bottom-up search: Bentley, "K-d Trees for Semidynamic Point Sets", 1990. Ours
 * filters points by a penalty and a group, in place of deleting them.
 */
import type { Work } from "../support/work.ts";
import { sequence } from "./adjacency.ts";
import type { Filter, Finder, Shortlist } from "./costs.ts";

/** Points in three dimensions, under a length that never falls as an offset grows. */
interface Space {
  size: number;
  coordinates: Float64Array;
  costNs: number;
  length(dx: number, dy: number, dz: number): number;
}

/** A filter with its summary for each box. */
interface View extends Filter {
  quadrant: number;
  lowestPenalty: Float64Array;
  soleGroup: Int32Array;
}

const LEAF_SIZE = 12;
const MIXED = -1;
const ANYWHERE = -1;
const VISIT_NS = 7;

/**
 * A balanced tree of boxes, numbered as a heap. flatbush cannot stand in for it: bounds need the cheapest
 * city by cost plus penalty and outside a group, which is quick only if whole boxes are skipped by either.
 * The globe and the 3D metrics also need a third axis.
 */
export class KdTree {
  /** Ordered so that near cities are mostly near in the list. */
  readonly cities: Int32Array;
  private readonly space: Space;
  private readonly firstLeaf: number;
  /** Leaf `firstLeaf + i` holds `cities[starts[i]]` up to `starts[i + 1]`. */
  private readonly starts: Int32Array;
  private readonly leafOf: Int32Array;
  /** Lowest x, y, z, then highest x, y, z of each box. */
  private readonly boxes: Float64Array;
  /** The axis along which each box is halved. */
  private readonly axes: Uint8Array;
  /** The two axes along which the points spread most. They define the quadrants. */
  private readonly across: number;
  private readonly along: number;
  private readonly stack = new Int32Array(64);

  /** `ordered` spares the sorting, for points that are numbered as another tree listed them. */
  constructor(space: Space, ordered: boolean) {
    this.space = space;
    this.cities = sequence(space.size);
    this.firstLeaf = 1 << Math.max(0, Math.ceil(Math.log2(space.size / LEAF_SIZE)));
    this.starts = new Int32Array(this.firstLeaf + 1);
    this.leafOf = new Int32Array(space.size);
    this.boxes = new Float64Array(12 * this.firstLeaf);
    this.axes = new Uint8Array(this.firstLeaf);
    this.split(1, 0, space.size, ordered ? null : new Float64Array(space.size));
    [this.across, this.along] = [0, 1, 2].sort((a, b) => this.width(1, b) - this.width(1, a));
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
  finder({ penalties, groups }: Filter, work: Work, quadrant = ANYWHERE): Finder {
    const { firstLeaf, starts, cities } = this;
    const lowestPenalty = new Float64Array(2 * firstLeaf).fill(Infinity);
    const soleGroup = new Int32Array(2 * firstLeaf);
    for (let leaf = 0; leaf < firstLeaf; leaf++) {
      const box = firstLeaf + leaf;
      soleGroup[box] = groups[cities[starts[leaf]]];
      for (let slot = starts[leaf]; slot < starts[leaf + 1]; slot++) {
        if (penalties[cities[slot]] < lowestPenalty[box]) lowestPenalty[box] = penalties[cities[slot]];
        if (groups[cities[slot]] !== soleGroup[box]) soleGroup[box] = MIXED;
      }
    }
    for (let box = firstLeaf - 1; box > 0; box--) {
      lowestPenalty[box] = Math.min(lowestPenalty[2 * box], lowestPenalty[2 * box + 1]);
      soleGroup[box] = soleGroup[2 * box] === soleGroup[2 * box + 1] ? soleGroup[2 * box] : MIXED;
    }
    const view = { penalties, groups, quadrant, lowestPenalty, soleGroup };
    return (city, group, list) => this.search(view, city, group, list, work);
  }

  /** Works outwards from the city's own leaf, so that equal points each find their own neighbours. */
  private search(view: View, city: number, group: number, list: Shortlist, work: Work): void {
    const { space, boxes, axes, cities, starts, firstLeaf, stack } = this;
    const { penalties, groups, lowestPenalty, soleGroup, quadrant } = view;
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
      const b = 6 * box;
      const dx = beyond(x, boxes[b], boxes[b + 3]);
      const dy = beyond(y, boxes[b + 1], boxes[b + 4]);
      const dz = beyond(z, boxes[b + 2], boxes[b + 5]);
      visits++;
      if (space.length(dx, dy, dz) + lowestPenalty[box] >= list.limit || soleGroup[box] === group) continue;
      if (quadrant !== ANYWHERE && !this.reaches(box, city, quadrant)) continue;
      if (box < firstLeaf) {
        const nearer = 2 * box + +(at[3 * city + axes[box]] > boxes[2 * b + 3 + axes[box]]);
        stack[top++] = nearer ^ 1;
        stack[top++] = nearer;
        continue;
      }
      const end = starts[box - firstLeaf + 1];
      for (let slot = starts[box - firstLeaf]; slot < end; slot++) {
        const other = cities[slot];
        const key =
          space.length(x - at[3 * other], y - at[3 * other + 1], z - at[3 * other + 2]) + penalties[other];
        visits++;
        if (key >= list.limit || groups[other] === group) continue;
        if (quadrant === ANYWHERE || this.quadrantOf(city, other) === quadrant) list.offer(other, key);
      }
    }
    work.spend(visits * (VISIT_NS + space.costNs));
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

  private width(box: number, axis: number): number {
    return this.boxes[6 * box + 3 + axis] - this.boxes[6 * box + axis];
  }

  /** `keys` is room for sorting, or null if the cities are in order. */
  private split(box: number, from: number, to: number, keys: Float64Array | null): void {
    let widest = 0;
    for (let axis = 0; axis < 3; axis++) {
      // An axis on which the parent is flat needs no scan.
      this.enclose(box, axis, from, box > 1 && this.width(box >> 1, axis) === 0 ? from + 1 : to);
      if (this.width(box, axis) > this.width(box, widest)) widest = axis;
    }
    if (box >= this.firstLeaf) {
      this.starts[box - this.firstLeaf + 1] = to;
      for (let slot = from; slot < to; slot++) this.leafOf[this.cities[slot]] = box;
      return;
    }
    const middle = (from + to) >> 1;
    this.axes[box] = widest;
    if (keys) select(this.cities, this.copyAxis(keys, widest, from, to), from, to, middle);
    this.split(2 * box, from, middle, keys);
    this.split(2 * box + 1, middle, to, keys);
  }

  private enclose(box: number, axis: number, from: number, to: number): void {
    const { boxes, cities } = this;
    const at = this.space.coordinates;
    let low = Infinity;
    let high = -Infinity;
    for (let slot = from; slot < to; slot++) {
      const value = at[3 * cities[slot] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    boxes[6 * box + axis] = low;
    boxes[6 * box + 3 + axis] = high;
  }

  private copyAxis(keys: Float64Array, axis: number, from: number, to: number): Float64Array {
    for (let slot = from; slot < to; slot++)
      keys[slot] = this.space.coordinates[3 * this.cities[slot] + axis];
    return keys;
  }
}

/** How far a value lies outside a range. It has no branch, since none could be predicted. */
function beyond(value: number, low: number, high: number): number {
  const below = low - value;
  const above = value - high;
  return (below + Math.abs(below) + (above + Math.abs(above))) * 0.5;
}

/** Moves the lower keys before `rank`. Pivots are scrambled: sorted input must not make it quadratic. */
function select(items: Int32Array, keys: Float64Array, from: number, to: number, rank: number): void {
  for (let turn = rank; from < rank && rank < to; turn++) {
    const pivot = keys[from + ((Math.imul(turn, 0x9e3779b1) >>> 8) % (to - from))];
    // Where nothing is below the pivot, its equals are split off instead.
    let split = partition(items, keys, from, to, pivot, 0);
    if (split === from) split = Math.min(rank, partition(items, keys, from, to, pivot, 1));
    if (split <= rank) from = split;
    else to = split;
  }
}

/** Lomuto's partition, without a branch. Returns where the keys below the pivot, or also equal to it, end. */
function partition(
  items: Int32Array,
  keys: Float64Array,
  from: number,
  to: number,
  pivot: number,
  orEqual: 0 | 1,
): number {
  let split = from;
  for (let slot = from; slot < to; slot++) {
    const item = items[slot];
    const key = keys[slot];
    items[slot] = items[split];
    keys[slot] = keys[split];
    items[split] = item;
    keys[split] = key;
    split += +(key < pivot) | (orEqual & +(key === pivot));
  }
  return split;
}
