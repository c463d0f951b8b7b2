import type { Adjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { CoverParameters } from "../parameters.ts";
import type { RowPool } from "./row-pool.ts";

/** How far from 0 or 1 an amount counts as whole, when seeking cliques and odd cycles. */
const WHOLE = 0.01;
const NEARLY_WHOLE = 0.05;

/** Looks for cliques and odd cycles of which a fractional cover holds too little. */
export class Separator {
  /** The nodes last found. */
  private readonly found: Int32Array;
  private readonly tuned: CoverParameters;
  private readonly work: Work;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly random: Random;
  private readonly marks: Int32Array;
  private mark = 0;
  private readonly queue: Int32Array;
  private readonly parents: Int32Array;
  private readonly slacks: Float64Array;

  constructor({ offsets, targets }: Adjacency, tuned: CoverParameters, work: Work, random: Random) {
    const size = offsets.length - 1;
    this.offsets = offsets;
    this.targets = targets;
    this.tuned = tuned;
    this.work = work;
    this.random = random;
    this.found = new Int32Array(size);
    this.marks = new Int32Array(size);
    this.queue = new Int32Array(size);
    this.parents = new Int32Array(size);
    this.slacks = new Float64Array(size);
  }

  addViolated(amounts: Float64Array, rows: RowPool): void {
    const { found, work } = this;
    for (let node = 0; node < amounts.length && !work.exhausted; node++) {
      if (amounts[node] > 1 - WHOLE) continue;
      const size = this.cliqueAround(node, amounts);
      const fractional = Math.abs(amounts[node] - 0.5) < 0.5 - NEARLY_WHOLE;
      if (size > 0) rows.add(found, size, size - 1, work);
      else if (fractional && this.random.float() < this.tuned.cycleRoots) {
        const length = this.cycleNear(node, amounts);
        if (length > 0) rows.add(found, length, (length + 1) / 2, work);
      }
    }
  }

  /** A cover holds all but one node of a clique. Returns the size of a violated one, or 0. */
  private cliqueAround(root: number, amounts: Float64Array): number {
    const { found, offsets, targets } = this;
    found[0] = root;
    let end = 1;
    for (let entry = offsets[root]; entry < offsets[root + 1]; entry++) found[end++] = targets[entry];
    let cost = 50;
    for (let size = 1; size < end; size++) {
      this.moveLeastCoveredTo(size, end, amounts);
      cost += 45 + 9 * (end - size) + 1.2 * (offsets[found[size] + 1] - offsets[found[size]]);
      end = this.keepNeighbours(found[size], size + 1, end);
    }
    this.work.spend(cost);
    return this.isViolated(end, end - 1, amounts) ? end : 0;
  }

  /** A cover holds more than half of an odd cycle. Returns the length of a violated one near the root, or 0. */
  private cycleNear(root: number, amounts: Float64Array): number {
    const { offsets, targets, marks, queue, parents, slacks } = this;
    const { cycleVisits, cycleSlack } = this.tuned;
    // A node's mark is the root's plus its depth.
    const rootMark = ++this.mark;
    marks[root] = rootMark;
    slacks[root] = 0;
    queue[0] = root;
    for (let head = 0, tail = 1; head < tail && head < cycleVisits; head++) {
      const node = queue[head];
      this.mark = marks[node] + 1;
      this.work.spend(25 + 5 * (offsets[node + 1] - offsets[node]));
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        const other = targets[entry];
        const slack = slacks[node] + Math.max(0, amounts[node] + amounts[other] - 1);
        if (slack > cycleSlack) continue;
        if (marks[other] < rootMark) {
          marks[other] = this.mark;
          slacks[other] = slack;
          parents[other] = node;
          queue[tail++] = other;
        } else if (marks[other] === marks[node]) {
          const length = this.closeCycle(node, other);
          if (this.isViolated(length, (length + 1) / 2, amounts)) return length;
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
      const uncovered = 1 + WHOLE - amounts[found[at]];
      if (1.5 * uncovered <= most) continue;
      const score = uncovered * (1 + random.float() / 2);
      if (score <= most) continue;
      best = at;
      most = score;
    }
    const node = found[best];
    found[best] = found[start];
    found[start] = node;
  }

  /** Keeps those of `found` from `start` to `end` that lie beside the node, and returns the new end. */
  private keepNeighbours(node: number, start: number, end: number): number {
    const { found, marks, offsets, targets } = this;
    if (start === end) return end;
    const mark = ++this.mark;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) marks[targets[entry]] = mark;
    let kept = start;
    for (let at = start; at < end; at++) if (marks[found[at]] === mark) found[kept++] = found[at];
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

  private isViolated(size: number, demand: number, amounts: Float64Array): boolean {
    let held = 0;
    for (let at = 0; at < size; at++) held += amounts[this.found[at]];
    return held < demand - this.tuned.leastViolation;
  }
}
