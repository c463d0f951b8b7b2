/**
 * Lin and Kernighan, "An Effective Heuristic Algorithm for the Traveling-Salesman Problem", 1973. Ours
 * tries every sequential move of up to three or five edges, which includes 2-opt and Or-opt. It patches
 * subtours, as in Helsgaun, "General k-opt Submoves for the Lin-Kernighan TSP Heuristic", 2009.
 */
import { Worklist } from "../../common/worklist.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { CandidateLists } from "./candidate-lists.ts";
import type { EdgeFrequencies } from "./edge-frequencies.ts";
import type { KOptMove } from "./k-opt-move.ts";
import type { SubtourPatcher } from "./subtour-patcher.ts";
import type { Tour } from "./tour.ts";

export interface Depth {
  /** The most edges that one chain replaces. */
  cuts: number;
  /** Chains of up to this many cuts may split the tour, if a patch then mends it. */
  patchedCuts: number;
  /** Beyond a long edge nearly every chain keeps a positive gain, so a search from one node stops here. */
  steps: number;
  /** A chain that gains less is not taken. */
  leastGain: number;
}

interface Scope {
  /** Updated with each move. */
  frequencies?: EdgeFrequencies;
  /** No chain begins at an edge of this tour. */
  settled?: Tour;
}

export const THREE_OPT: Depth = { cuts: 3, patchedCuts: 0, steps: 200, leastGain: 0 };
export const PATCHED_THREE_OPT: Depth = { ...THREE_OPT, patchedCuts: 3 };
export const FIVE_OPT: Depth = { ...PATCHED_THREE_OPT, cuts: 5 };

const PATCH_REACH = 10;
const NODE_NS = 50;
const STEP_NS = 23;

/**
 * Cuts an edge, adds a candidate edge and cuts again, for as long as the
 * running gain stays positive. Whether the result is a tour is asked only of chains that would gain.
 */
export class LinKernighan {
  private readonly graph: SymmetricInstance;
  private readonly candidates: CandidateLists;
  private readonly move: KOptMove;
  private readonly patcher: SubtourPatcher;
  private readonly path = new Int32Array(2 * FIVE_OPT.cuts);
  /** The running gain after each cut. */
  private readonly gains = new Float64Array(FIVE_OPT.cuts + 1);
  private readonly queue: Worklist;
  private depth = THREE_OPT;
  private steps = 0;

  constructor(graph: SymmetricInstance, candidates: CandidateLists, move: KOptMove, patcher: SubtourPatcher) {
    this.graph = graph;
    this.candidates = candidates;
    this.move = move;
    this.patcher = patcher;
    this.queue = new Worklist(graph.size);
  }

  activate(node: number): void {
    this.queue.push(node);
  }

  /** Improves the move's tour around the active nodes, and returns whether it changed. */
  run(depth: Depth, { frequencies, settled }: Scope = {}): boolean {
    const { move, graph } = this;
    const { tour, work } = move;
    this.depth = depth;
    let changed = false;
    while (this.queue.size > 0) {
      const node = this.queue.pop();
      if (work.exhausted) continue;
      if (this.begin(node, tour.next(node), settled) || this.begin(node, tour.previous(node), settled)) {
        frequencies?.record(move);
        move.apply();
        changed = true;
        for (let end = 0; end < 2 * move.cuts; end++) this.activate(move.nodes[end]);
      }
      work.spend(NODE_NS + this.steps * (STEP_NS + 2 * graph.costNs));
      this.steps = 0;
    }
    return changed;
  }

  private begin(node: number, neighbour: number, settled?: Tour): boolean {
    const { penalties } = this.candidates;
    if (settled?.has(node, neighbour)) return false;
    this.path[0] = neighbour;
    this.path[1] = node;
    this.gains[1] =
      this.graph.cost(node, neighbour) + penalties[node] + penalties[neighbour] - this.depth.leastGain;
    return this.extend(1);
  }

  /** Tries each way to add one more cut to a chain of `cuts`. True leaves a gaining move planned. */
  private extend(cuts: number): boolean {
    const { path, gains, graph } = this;
    const { width, targets, costs, penalties } = this.candidates;
    const { nodes, places, size } = this.move.tour;
    const first = path[0];
    const loose = path[2 * cuts - 1];
    const deeper = cuts + 1 < this.depth.cuts && this.steps < this.depth.steps;
    for (let entry = loose * width; entry < (loose + 1) * width; entry++) {
      const tied = gains[cuts] - costs[entry];
      if (!(tied > 0)) break;
      const target = targets[entry];
      const place = places[target];
      const after = nodes[place + 1 === size ? 0 : place + 1];
      const before = nodes[(place === 0 ? size : place) - 1];
      if (after === loose || before === loose) continue;
      for (let side = 0; side < 2; side++) {
        const freed = side === 0 ? after : before;
        const gain = tied + graph.cost(target, freed) + penalties[target] + penalties[freed];
        this.steps++;
        if (gain === -Infinity) continue;
        const closes =
          freed !== first && gain > graph.cost(freed, first) + penalties[freed] + penalties[first];
        if (!(closes || deeper) || this.isCut(cuts, target, freed)) continue;
        path[2 * cuts] = target;
        path[2 * cuts + 1] = freed;
        gains[cuts + 1] = gain;
        if (closes && this.gainsAsTour(cuts + 1)) return true;
        if (deeper && this.extend(cuts + 1)) return true;
      }
    }
    return false;
  }

  private gainsAsTour(cuts: number): boolean {
    const { move, path } = this;
    if (move.tour.has(path[0], path[2 * cuts - 1])) return false;
    move.plan(path, 0, 2 * cuts);
    const whole =
      cuts <= this.depth.patchedCuts ? this.patcher.close(move.gain(), PATCH_REACH) : move.trace() === 1;
    return whole && move.gain() > 0;
  }

  private isCut(cuts: number, a: number, b: number): boolean {
    const { path } = this;
    for (let step = 0; step < 2 * cuts; step++) if (path[step] === a && path[step ^ 1] === b) return true;
    return false;
  }
}
