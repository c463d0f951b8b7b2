/**
 * The AB-cycles of EAX: Nagata and Kobayashi, "A Powerful Genetic Algorithm Using Edge Assembly Crossover
 * for the Traveling Salesman Problem", 2013. Ours leaves out the edges that both parents share.
 */
import type { Random } from "../../../support/random.ts";
import type { Tour } from "./tour.ts";

/**
 * Splits the edges in which two tours differ into cycles that alternate between them. Swapping one such
 * cycle into a tour keeps every degree at two.
 */
export class AbCycles {
  count = 0;
  /** Cycle c is `nodes[starts[c]]` up to `starts[c + 1]`. Its first edge is the first tour's own. */
  readonly nodes: Int32Array;
  readonly starts: Int32Array;
  /** Each node's edges that are left: two slots for the first tour, two for the second; -1 when used. */
  private readonly links: Int32Array;
  private readonly differing: Int32Array;
  private readonly walk: Int32Array;
  /** Where the walk stands on a node at an even step, and at an odd one; -1 if it does not. */
  private readonly stepAt: Int32Array;
  private readonly random: Random;

  constructor(size: number, random: Random) {
    this.nodes = new Int32Array(2 * size);
    this.starts = new Int32Array(size);
    this.links = new Int32Array(4 * size).fill(-1);
    this.differing = new Int32Array(size);
    this.walk = new Int32Array(2 * size + 1);
    this.stepAt = new Int32Array(2 * size).fill(-1);
    this.random = random;
  }

  /** Returns how many nodes the cycles hold in all. */
  split(own: Tour, other: Tour): number {
    const count = this.linkOwn(own, other);
    this.linkOther(own, other, count);
    this.count = 0;
    for (let slot = 0, at = this.random.below(count); slot < count; slot++, at++) {
      this.walkFrom(this.differing[at < count ? at : at - count]);
    }
    return this.starts[this.count];
  }

  /** Links the edges that the other tour lacks, lists their nodes, and returns how many those are. */
  private linkOwn({ size, nodes }: Tour, other: Tour): number {
    const { links, differing } = this;
    let count = 0;
    for (let place = 0, previous = nodes[size - 1]; place < size; previous = nodes[place++]) {
      const node = nodes[place];
      if (other.has(previous, node)) continue;
      if (links[4 * previous + 1] < 0) differing[count++] = previous;
      if (links[4 * node] < 0) differing[count++] = node;
      links[4 * previous] = node;
      links[4 * node + 1] = previous;
    }
    return count;
  }

  /** Each node that lacks an edge of the other tour has one of its own that the other lacks, so it is listed. */
  private linkOther(own: Tour, other: Tour, count: number): void {
    const { links, differing } = this;
    for (let slot = 0; slot < count; slot++) {
      const node = differing[slot];
      const next = other.next(node);
      const previous = other.previous(node);
      if (!own.has(node, next)) links[4 * node + 2] = next;
      if (!own.has(node, previous)) links[4 * node + 3] = previous;
    }
  }

  /** Walks the two tours' edges in turn, and takes off a cycle whenever it comes back to a node in step. */
  private walkFrom(origin: number): void {
    const { links, walk, stepAt, nodes, starts } = this;
    let step = 0;
    walk[0] = origin;
    stepAt[2 * origin] = 0;
    for (let coins = 0; ; ) {
      const row = 4 * walk[step] + 2 * (step & 1);
      let side = links[row] < 0 ? 1 : 0;
      if (links[row + side] < 0) break;
      if (side === 0 && links[row + 1] >= 0) {
        if (coins <= 1) coins = this.random.below(1 << 29) | (1 << 29);
        side = coins & 1;
        coins >>= 1;
      }
      const next = links[row + side];
      links[row + side] = -1;
      links[4 * next + 2 * (step & 1) + 1 - side] = -1;
      walk[++step] = next;
      const earlier = stepAt[2 * next + (step & 1)];
      if (earlier < 0) {
        stepAt[2 * next + (step & 1)] = step;
        continue;
      }
      let filled = starts[this.count];
      for (let at = earlier; at < step; at++) {
        nodes[filled++] = walk[at + (step & 1)];
        if (at > earlier) stepAt[2 * walk[at] + (at & 1)] = -1;
      }
      starts[++this.count] = filled;
      step = earlier;
    }
    stepAt[2 * origin] = -1;
  }
}
