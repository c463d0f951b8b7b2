import { mirrors, rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";

/** Each length may take this share of the work that is left, and more once this many cycles a root are packed. */
const PROBE_SHARE = 0.05;
const RARE = 0.2;

/**
 * A cut gains at most the positive weights, and must fail an edge of every cycle that has an odd number
 * of positive ones. Packs such cycles into the weights, shortest first, for as long as the work lasts.
 * Returns credits by node: those of a component add up to its upper bound.
 */
export function cycleCredits(graph: WeightedAdjacency, work: Work): Float64Array {
  const packer = new CyclePacker(graph);
  const size = rowCount(graph);
  work.spend(3000 + 10 * size + 7 * graph.targets.length);
  for (let length = 3; length < 2 * size + 3 && !work.exhausted; length += Math.max(1, length >> 2)) {
    if (!packUpTo(length, packer, work)) break;
  }
  return packer.credits;
}

/** Gives up early if cycles have been rare so far and the work is short. Returns whether longer ones may remain. */
function packUpTo(length: number, packer: CyclePacker, work: Work): boolean {
  const probe = work.share(PROBE_SHARE);
  packer.cutShort = false;
  for (let root = 0; root < packer.credits.length && !work.exhausted; root++) {
    if (probe.exhausted && packer.packed < RARE * root) return true;
    packer.packAround(root, length);
    probe.spend(packer.effort);
    packer.effort = 0;
  }
  return packer.cutShort;
}

class CyclePacker {
  readonly credits: Float64Array;
  effort = 0;
  packed = 0;
  /** Whether longer cycles may remain. */
  cutShort = false;
  private readonly graph: WeightedAdjacency;
  private readonly mirror: Int32Array;
  /** The weight that no cycle has claimed, with the edge's sign. */
  private readonly left: Float64Array;
  private readonly seenIn: Int32Array;
  private readonly depths: Int32Array;
  private readonly sides: Uint8Array;
  /** The entry that leads from a node to its parent in the search tree. */
  private readonly upward: Int32Array;
  /** The entry that leads from the root toward a node. */
  private readonly branches: Int32Array;
  private readonly queue: Int32Array;
  private readonly cycle: Int32Array;
  private search = 0;

  constructor(graph: WeightedAdjacency) {
    const { offsets, weights } = graph;
    const size = rowCount(graph);
    this.graph = graph;
    this.mirror = mirrors(graph);
    this.left = weights.slice();
    this.credits = new Float64Array(size);
    for (let node = 0; node < size; node++) {
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        this.credits[node] += Math.max(0, weights[entry]) / 2;
      }
    }
    this.seenIn = new Int32Array(size);
    this.depths = new Int32Array(size);
    this.sides = new Uint8Array(size);
    this.upward = new Int32Array(size);
    this.branches = new Int32Array(size);
    this.queue = new Int32Array(size);
    this.cycle = new Int32Array(size);
  }

  /** Grows a tree whose edges are all satisfied. An edge that it leaves unsatisfied closes a cycle. */
  packAround(root: number, length: number): void {
    const { seenIn, depths, sides, queue, left, upward, branches } = this;
    const { offsets, targets } = this.graph;
    const search = ++this.search;
    seenIn[root] = search;
    depths[root] = 0;
    queue[0] = root;
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      this.effort += 6;
      if (head > 0 && left[branches[node]] === 0) continue;
      const grows = 2 * depths[node] + 2 <= length;
      if (2 * depths[node] + 1 > length) {
        this.cutShort = true;
        return;
      }
      this.effort += 12 + 5 * (offsets[node + 1] - offsets[node]);
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        if (left[entry] === 0) continue;
        if (head > 0 && left[upward[node]] === 0) break;
        const other = targets[entry];
        const side = sides[node] ^ +(left[entry] > 0);
        if (seenIn[other] === search) {
          if (sides[other] !== side) this.pack(node, entry);
        } else if (grows) {
          seenIn[other] = search;
          depths[other] = depths[node] + 1;
          sides[other] = side;
          upward[other] = this.mirror[entry];
          branches[other] = head > 0 ? branches[node] : entry;
          queue[tail++] = other;
        } else this.cutShort = true;
      }
    }
  }

  private pack(node: number, closing: number): void {
    const { cycle, depths, upward, left } = this;
    const { targets } = this.graph;
    let amount = Math.abs(left[closing]);
    let length = 0;
    cycle[length++] = closing;
    for (let near = node, far = targets[closing]; near !== far && amount > 0; ) {
      const entry = upward[depths[near] >= depths[far] ? near : far];
      if (depths[near] >= depths[far]) near = targets[entry];
      else far = targets[entry];
      cycle[length++] = entry;
      amount = Math.min(amount, Math.abs(left[entry]));
    }
    this.effort += 10 * length;
    this.cutShort = true;
    if (amount === 0) return;
    for (let at = 0; at < length; at++) {
      left[cycle[at]] -= Math.sign(left[cycle[at]]) * amount;
      left[this.mirror[cycle[at]]] = left[cycle[at]];
    }
    this.credits[node] -= amount;
    this.packed++;
  }
}
