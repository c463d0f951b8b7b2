/**
 * A dual solution of the cycle relaxation: Barahona and Mahjoub, "On the cut polytope", 1986. A cycle with an
 * odd number of positive edges is frustrated: every cut misses a positive edge of it or takes a negative one.
 * Ours packs such cycles into the weights greedily, shortest first, and solves no linear program.
 */
import { mirrors, rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { CutParameters } from "../parameters.ts";
import type { CutStage } from "../state.ts";

export const cyclePacking: CutStage = {
  name: "cycle-packing",
  run(state, parameters, work) {
    state.tighten(packCycles(state.graph, parameters, work));
    state.morePackingHelps = work.exhausted;
  },
};

/** The plainest bound, as terms by node: each positive edge counts at its lower end. */
export function positiveWeights({ offsets, targets, weights }: WeightedAdjacency, work: Work): Float64Array {
  const terms = new Float64Array(offsets.length - 1);
  for (let node = 0; node < terms.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (targets[entry] > node) terms[node] += Math.max(0, weights[entry]);
    }
  }
  work.spend(500 + 5 * terms.length + 2 * targets.length);
  return terms;
}

/** Returns terms by node, which add up to an upper bound in each component. Rows must be ascending. */
export function packCycles(graph: WeightedAdjacency, parameters: CutParameters, work: Work): Float64Array {
  const packer = new CyclePacker(graph, work);
  const size = rowCount(graph);
  for (let length = 3; length < 2 * size + 3 && !work.exhausted; length += Math.max(1, length >> 2)) {
    if (!packUpTo(length, packer, parameters, work)) break;
  }
  return packer.terms;
}

/** Gives up early if cycles have been rare so far and the work is short. Returns whether longer ones may remain. */
function packUpTo(length: number, packer: CyclePacker, parameters: CutParameters, work: Work): boolean {
  const probe = work.share(parameters.cycleProbeShare);
  packer.cutShort = false;
  for (let root = 0; root < packer.terms.length && !work.exhausted; root++) {
    if (probe.exhausted && packer.packed < parameters.leastCycleYield * root) return true;
    packer.packAround(root, length, probe);
  }
  return packer.cutShort;
}

class CyclePacker {
  readonly terms: Float64Array;
  packed = 0;
  /** Whether longer cycles may remain. */
  cutShort = false;
  private readonly graph: WeightedAdjacency;
  private readonly mirror: Int32Array;
  /** The weight that no cycle has claimed, with the edge's sign. */
  private readonly residuals: Float64Array;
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

  constructor(graph: WeightedAdjacency, work: Work) {
    const size = rowCount(graph);
    this.graph = graph;
    this.mirror = mirrors(graph);
    this.residuals = graph.weights.slice();
    this.terms = positiveWeights(graph, work);
    this.seenIn = new Int32Array(size);
    this.depths = new Int32Array(size);
    this.sides = new Uint8Array(size);
    this.upward = new Int32Array(size);
    this.branches = new Int32Array(size);
    this.queue = new Int32Array(size);
    this.cycle = new Int32Array(size);
    work.spend(2500 + 5 * size + 5 * graph.targets.length);
  }

  /** Grows a tree whose edges are all satisfied. An edge that it leaves unsatisfied closes a cycle. */
  packAround(root: number, length: number, work: Work): void {
    const { seenIn, depths, sides, queue, residuals, upward, branches } = this;
    const { offsets, targets } = this.graph;
    const search = ++this.search;
    seenIn[root] = search;
    depths[root] = 0;
    queue[0] = root;
    let costNs = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      costNs += 6;
      if (head > 0 && residuals[branches[node]] === 0) continue;
      const grows = 2 * depths[node] + 2 <= length;
      if (2 * depths[node] + 1 > length) {
        this.cutShort = true;
        break;
      }
      costNs += 12 + 5 * (offsets[node + 1] - offsets[node]);
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        if (residuals[entry] === 0) continue;
        if (head > 0 && residuals[upward[node]] === 0) break;
        const other = targets[entry];
        const side = sides[node] ^ +(residuals[entry] > 0);
        if (seenIn[other] === search) {
          if (sides[other] !== side) costNs += 10 * this.pack(node, entry);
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
    work.spend(costNs);
  }

  /** Returns the length of the cycle. */
  private pack(node: number, closing: number): number {
    const { cycle, depths, upward, residuals } = this;
    const { targets } = this.graph;
    let amount = Math.abs(residuals[closing]);
    let length = 0;
    cycle[length++] = closing;
    for (let near = node, far = targets[closing]; near !== far && amount > 0; ) {
      const entry = upward[depths[near] >= depths[far] ? near : far];
      if (depths[near] >= depths[far]) near = targets[entry];
      else far = targets[entry];
      cycle[length++] = entry;
      amount = Math.min(amount, Math.abs(residuals[entry]));
    }
    this.cutShort = true;
    if (amount === 0) return length;
    for (let at = 0; at < length; at++) {
      residuals[cycle[at]] -= Math.sign(residuals[cycle[at]]) * amount;
      residuals[this.mirror[cycle[at]]] = residuals[cycle[at]];
    }
    this.terms[node] -= amount;
    this.packed++;
    return length;
  }
}
