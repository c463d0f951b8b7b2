import type { Adjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";

/** A row must be broken by this much to be worth adding. */
const LEAST_LACK = 0.02;
/** A path is followed while its edges hold less than this beyond the one node that each needs. */
const MOST_SURPLUS = 0.45;
const MOST_VISITS = 150;

/** Looks for cliques and odd cycles of which a fractional cover holds too little. */
export class Separator {
  /** Nanoseconds, for the caller to charge and reset. */
  effort = 0;
  /** The nodes last found. */
  readonly found: Int32Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly random: Random;
  private readonly marks: Int32Array;
  private mark = 0;
  private readonly queue: Int32Array;
  private readonly parents: Int32Array;
  private readonly surpluses: Float64Array;

  constructor({ offsets, targets }: Adjacency, random: Random) {
    const size = offsets.length - 1;
    this.offsets = offsets;
    this.targets = targets;
    this.random = random;
    this.found = new Int32Array(size);
    this.marks = new Int32Array(size);
    this.queue = new Int32Array(size);
    this.parents = new Int32Array(size);
    this.surpluses = new Float64Array(size);
  }

  /** A cover holds all but one node of a clique. Returns the size of a broken one, or 0. */
  cliqueAround(root: number, amounts: Float64Array): number {
    const { found, offsets, targets } = this;
    found[0] = root;
    let end = 1;
    for (let entry = offsets[root]; entry < offsets[root + 1]; entry++) found[end++] = targets[entry];
    for (let size = 1; size < end; size++) {
      this.moveLeastCoveredTo(size, end, amounts);
      end = this.keepNeighbours(found[size], size + 1, end);
    }
    return this.lacks(end, end - 1, amounts) ? end : 0;
  }

  /** A cover holds more than half of an odd cycle. Returns the length of a broken one near the root, or 0. */
  cycleNear(root: number, amounts: Float64Array): number {
    const { offsets, targets, marks, queue, parents, surpluses } = this;
    // A node's mark is the root's plus its depth.
    const rootMark = ++this.mark;
    marks[root] = rootMark;
    surpluses[root] = 0;
    queue[0] = root;
    for (let head = 0, tail = 1; head < tail && head < MOST_VISITS; head++) {
      const node = queue[head];
      this.mark = marks[node] + 1;
      this.effort += 15 + 5 * (offsets[node + 1] - offsets[node]);
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        const other = targets[entry];
        const surplus = surpluses[node] + Math.max(0, amounts[node] + amounts[other] - 1);
        if (surplus > MOST_SURPLUS) continue;
        if (marks[other] < rootMark) {
          marks[other] = this.mark;
          surpluses[other] = surplus;
          parents[other] = node;
          queue[tail++] = other;
        } else if (marks[other] === marks[node]) {
          const length = this.closeCycle(node, other);
          if (this.lacks(length, (length + 1) / 2, amounts)) return length;
        }
      }
    }
    return 0;
  }

  /** With some noise, so that later rounds find other cliques. */
  private moveLeastCoveredTo(start: number, end: number, amounts: Float64Array): void {
    const { found, random } = this;
    let best = start;
    let most = 0;
    for (let at = start; at < end; at++) {
      const spared = 1.01 - amounts[found[at]];
      if (1.5 * spared <= most) continue;
      const score = spared * (1 + random.float() / 2);
      if (score <= most) continue;
      best = at;
      most = score;
    }
    const node = found[best];
    found[best] = found[start];
    found[start] = node;
    this.effort += 30 + 9 * (end - start);
  }

  /** Keeps those of `found` from `start` to `end` that lie beside the node, and returns the new end. */
  private keepNeighbours(node: number, start: number, end: number): number {
    const { found, marks, offsets, targets } = this;
    if (start === end) return end;
    const mark = ++this.mark;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) marks[targets[entry]] = mark;
    let kept = start;
    for (let at = start; at < end; at++) if (marks[found[at]] === mark) found[kept++] = found[at];
    this.effort += 15 + 1.2 * (offsets[node + 1] - offsets[node]);
    return kept;
  }

  /** Climbs from two neighbours of equal depth until their paths meet. */
  private closeCycle(first: number, second: number): number {
    const { found, parents } = this;
    let length = 0;
    let near = first;
    for (let far = second; near !== far; near = parents[near], far = parents[far]) {
      found[length++] = near;
      found[length++] = far;
    }
    found[length] = near;
    return length + 1;
  }

  private lacks(size: number, demand: number, amounts: Float64Array): boolean {
    let held = 0;
    for (let at = 0; at < size; at++) held += amounts[this.found[at]];
    this.effort += 20 + 4 * size;
    return held < demand - LEAST_LACK;
  }
}
