/**
 * Russian doll search: Verfaillie, Lemaître and Schiex, "Russian Doll Search for Solving Constraint
 * Optimization Problems", 1996. It solves the graph on the last node, then on the last two, and so on, and
 * bounds each branch and bound by the earlier optima. Ours fixes each first node's side, by symmetry.
 */
import { placesIn, rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { IndexedHeap } from "../../common/heap.ts";
import type { CutParameters } from "../parameters.ts";
import { type Component, type CutStage, offer } from "../state.ts";
import { cutValue } from "../value.ts";

export const russianDoll: CutStage = {
  name: "russian-doll",
  run: (state, parameters, work) =>
    state.eachOpen(
      work,
      (component, share) => solveExactly(component, parameters, share),
      (size) => size <= parameters.exactNodes,
    ),
};

/** Closes the component, unless the work runs out. */
export function solveExactly(component: Component, { hubPriority }: CutParameters, work: Work): void {
  const { graph } = component;
  const order = maximumAdjacencyOrder(graph, hubPriority);
  const dolls = new Dolls(graph, order, work);
  for (let first = order.length - 1; first >= 0; first--) if (!dolls.solveFrom(first)) return;
  const sides = new Uint8Array(order.length);
  for (let at = 0; at < order.length; at++) sides[order[at]] = +(dolls.bestSpins[at] > 0);
  component.bound = cutValue(graph, sides);
  offer(component, { sides, value: component.bound });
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
  private readonly fields: Float64Array;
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
    this.fields = new Float64Array(size);
    this.work = work;
    work.spend(4000 + 100 * size + 40 * edges);
  }

  solveFrom(first: number): boolean {
    const { offsets, targets, weights } = this.later;
    let field = 0;
    for (let entry = offsets[first]; entry < offsets[first + 1]; entry++) {
      field -= weights[entry] * this.bestSpins[targets[entry]];
    }
    this.bestSpins[first] = field < 0 ? -1 : 1;
    this.bestScore = this.optima[first + 1] + Math.abs(field);
    const complete = this.place(first, 1, 0, 0);
    this.optima[first] = this.bestScore;
    return complete;
  }

  /** `slack` adds up the magnitudes of the fields on the nodes after this one. */
  private place(at: number, spin: number, score: number, slack: number): boolean {
    const { fields } = this;
    const { offsets, targets, weights } = this.later;
    this.spins[at] = spin;
    let open = slack;
    for (let entry = offsets[at]; entry < offsets[at + 1]; entry++) {
      const before = fields[targets[entry]];
      const after = before - spin * weights[entry];
      fields[targets[entry]] = after;
      open += Math.abs(after) - Math.abs(before);
    }
    this.work.spend(25 + 3.5 * (offsets[at + 1] - offsets[at]));
    const complete =
      score + open + this.optima[at + 1] <= this.bestScore || this.descend(at + 1, score, open);
    for (let entry = offsets[at]; entry < offsets[at + 1]; entry++)
      fields[targets[entry]] += spin * weights[entry];
    return complete;
  }

  private descend(at: number, score: number, slack: number): boolean {
    if (at === this.spins.length) {
      this.bestScore = score;
      this.bestSpins.set(this.spins);
      return true;
    }
    if (this.work.exhausted) return false;
    const spin = this.fields[at] < 0 ? -1 : 1;
    const gain = Math.abs(this.fields[at]);
    if (!this.place(at, spin, score + gain, slack - gain)) return false;
    return this.place(at, -spin, score - gain, slack - gain);
  }
}

/** Each next node is the one most heavily tied to those before it, hubs first. */
function maximumAdjacencyOrder(graph: WeightedAdjacency, hubPriority: number): Int32Array {
  const { offsets, targets, weights } = graph;
  const keys = new Float64Array(rowCount(graph));
  for (let entry = 0; entry < targets.length; entry++)
    keys[targets[entry]] -= Math.abs(weights[entry]) * hubPriority;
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
