import { placesIn, rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";

/** What a node's ties to unplaced nodes count for in the order, against those to placed ones. */
const HUB_PRIORITY = 0.25;

/**
 * Russian doll search: solves the graph on the last node, then on the last two, and so on, and bounds
 * each search by the earlier answers. Writes an optimal cut to `best` and returns true, unless the work
 * runs out.
 */
export function closeCut(graph: WeightedAdjacency, best: Uint8Array, work: Work): boolean {
  const order = tightestFirst(graph);
  const dolls = new Dolls(graph, order, work);
  for (let first = order.length - 1; first >= 0; first--) if (!dolls.solveFrom(first)) return false;
  for (let at = 0; at < order.length; at++) best[order[at]] = +(dolls.bestSpins[at] > 0);
  return true;
}

/** Scores are the satisfied weight less the unsatisfied, which the cut's weight rises with. */
class Dolls {
  readonly bestSpins: Int8Array;
  /** Each place's edges to later places. */
  private readonly later: WeightedAdjacency;
  /** The best score among the nodes from each place on. */
  private readonly optima: Float64Array;
  private readonly spins: Int8Array;
  /** What the placed nodes add to the score if this one gets spin 1. */
  private readonly pulls: Float64Array;
  private bestScore = 0;
  private readonly work: Work;

  constructor({ offsets, targets, weights }: WeightedAdjacency, order: Int32Array, work: Work) {
    const size = order.length;
    const places = placesIn(order);
    const edges = targets.length / 2;
    this.later = {
      offsets: new Int32Array(size + 1),
      targets: new Int32Array(edges),
      weights: new Float64Array(edges),
    };
    for (let at = 0, end = 0; at < size; at++) {
      for (let entry = offsets[order[at]]; entry < offsets[order[at] + 1]; entry++) {
        if (places[targets[entry]] < at) continue;
        this.later.targets[end] = places[targets[entry]];
        this.later.weights[end++] = weights[entry];
      }
      this.later.offsets[at + 1] = end;
    }
    this.optima = new Float64Array(size + 1);
    this.spins = new Int8Array(size);
    this.bestSpins = new Int8Array(size);
    this.pulls = new Float64Array(size);
    this.work = work;
    work.spend(4000 + 100 * size + 40 * edges);
  }

  solveFrom(first: number): boolean {
    const { offsets, targets, weights } = this.later;
    let pull = 0;
    for (let entry = offsets[first]; entry < offsets[first + 1]; entry++) {
      pull -= weights[entry] * this.bestSpins[targets[entry]];
    }
    this.bestSpins[first] = pull < 0 ? -1 : 1;
    this.bestScore = this.optima[first + 1] + Math.abs(pull);
    const complete = this.place(first, 1, 0, 0);
    this.optima[first] = this.bestScore;
    return complete;
  }

  /** `slack` adds up the magnitudes of the pulls on the nodes after this one. */
  private place(at: number, spin: number, score: number, slack: number): boolean {
    const { pulls } = this;
    const { offsets, targets, weights } = this.later;
    this.spins[at] = spin;
    let open = slack;
    for (let entry = offsets[at]; entry < offsets[at + 1]; entry++) {
      const before = pulls[targets[entry]];
      const after = before - spin * weights[entry];
      pulls[targets[entry]] = after;
      open += Math.abs(after) - Math.abs(before);
    }
    this.work.spend(25 + 3.5 * (offsets[at + 1] - offsets[at]));
    const complete =
      score + open + this.optima[at + 1] <= this.bestScore || this.descend(at + 1, score, open);
    for (let entry = offsets[at]; entry < offsets[at + 1]; entry++)
      pulls[targets[entry]] += spin * weights[entry];
    return complete;
  }

  private descend(at: number, score: number, slack: number): boolean {
    if (at === this.spins.length) {
      this.bestScore = score;
      this.bestSpins.set(this.spins);
      return true;
    }
    if (this.work.exhausted) return false;
    const spin = this.pulls[at] < 0 ? -1 : 1;
    const gain = Math.abs(this.pulls[at]);
    if (!this.place(at, spin, score + gain, slack - gain)) return false;
    return this.place(at, -spin, score - gain, slack - gain);
  }
}

/** Each next node is the one most heavily tied to those before it, hubs first. */
function tightestFirst(graph: WeightedAdjacency): Int32Array {
  const { offsets, targets, weights } = graph;
  const keys = new Float64Array(rowCount(graph));
  for (let entry = 0; entry < targets.length; entry++)
    keys[targets[entry]] -= Math.abs(weights[entry]) * HUB_PRIORITY;
  const heap = new IndexedHeap(keys);
  const placed = new Uint8Array(keys.length);
  return new Int32Array(keys.length).map(() => {
    const node = heap.pop();
    placed[node] = 1;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (!placed[targets[entry]])
        heap.update(targets[entry], keys[targets[entry]] - Math.abs(weights[entry]));
    }
    return node;
  });
}
