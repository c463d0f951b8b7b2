/**
 * Subtour patching: Karp, "A Patching Algorithm for the Nonsymmetric Traveling-Salesman Problem", 1979.
 * Ours tries only candidate edges near the cuts of a move.
 */
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { CandidateLists } from "./candidate-lists.ts";
import type { KOptMove } from "./k-opt-move.ts";

/** One swap may take this many even shares of the allowance. */
const FAIR_SHARES = 4;
const PLACE_NS = 24;
const LOOKUP_NS = 10;
const OPTION_NS = 20;

/** Turns a plan that leaves several subtours into a tour, by swapping two edges between subtours at a time. */
export class SubtourPatcher {
  private readonly graph: SymmetricInstance;
  private readonly candidates: CandidateLists;
  private readonly move: KOptMove;
  /** The cheapest swap so far: what it adds, and the place and side of each edge that it opens. */
  private price = 0;
  private place = 0;
  private side = 0;
  private otherPlace = 0;
  private otherSide = 0;

  constructor(graph: SymmetricInstance, candidates: CandidateLists, move: KOptMove) {
    this.graph = graph;
    this.candidates = candidates;
    this.move = move;
  }

  /** False if that would add `allowance` or more. Swaps are sought within `reach` places of a cut. */
  close(allowance: number, reach: number): boolean {
    const { move } = this;
    const { subtourOf, sorted } = move;
    for (let subtours = move.trace(); subtours > 1; subtours = move.trace()) {
      const smallest = move.smallestSubtour(subtours);
      // Each of the other subtours will cost something too.
      const ceiling = allowance * Math.min(1, FAIR_SHARES / (subtours - 1));
      this.price = ceiling;
      for (let segment = 0; segment < move.cuts; segment++) {
        if (subtourOf[segment] !== smallest) continue;
        const length = move.lengthOf(segment);
        for (let step = 1; step <= length; step++) {
          if (step === reach + 1 && length > 2 * reach) step = length - reach + 1;
          const place = sorted[segment] + step;
          this.tryFrom(place < this.graph.size ? place : place - this.graph.size, smallest);
        }
      }
      if (this.price === ceiling) return false;
      allowance -= this.price;
      const end = move.open(this.place, this.side);
      const otherEnd = move.open(this.otherPlace, this.otherSide);
      move.tie(move.mates[end], move.mates[otherEnd]);
      move.tie(end, otherEnd);
    }
    return true;
  }

  private tryFrom(place: number, subtour: number): void {
    const { graph, move } = this;
    const { width, targets, costs, penalties } = this.candidates;
    const { nodes, places } = move.tour;
    const node = nodes[place];
    let lookups = 0;
    let options = 0;
    for (let side = 0; side < 2; side++) {
      const beside = move.neighbour(place, side);
      const opened = graph.cost(node, beside) + penalties[node] + penalties[beside];
      // The swap's other half seldom gains, so this half alone must be cheap enough.
      for (let entry = node * width; entry < (node + 1) * width; entry++) {
        const half = costs[entry] - opened;
        if (!(half < this.price)) break;
        const other = targets[entry];
        lookups++;
        if (move.subtourAt(places[other]) === subtour) continue;
        options++;
        for (let otherSide = 0; otherSide < 2; otherSide++) {
          const far = move.neighbour(places[other], otherSide);
          const price =
            half + graph.cost(beside, far) - graph.cost(other, far) + penalties[beside] - penalties[other];
          if (!(price < this.price)) continue;
          this.price = price;
          this.place = place;
          this.side = side;
          this.otherPlace = places[other];
          this.otherSide = otherSide;
        }
      }
    }
    move.work.spend(PLACE_NS + lookups * LOOKUP_NS + options * OPTION_NS + (2 + 4 * options) * graph.costNs);
  }
}
