/**
 * The extended weighted struction: Gellner, Lamm, Schulz, Strash and Zaválnij, "Boosting Data Reduction for
 * the Maximum Weight Independent Set Problem Using Increasing Transformations", 2021. Ours never adds nodes.
 */

import { lowestBit } from "../../common/bits.ts";
import type { EditableGraph } from "../../common/editable-graph.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverReducer } from "./reducer.ts";

/** A set of neighbours is the bits of one word. */
const LARGEST_DEGREE = 30;

/**
 * The centre is in the independent set unless its neighbours hold a heavier independent set, so all of them
 * give way to one node for each such set, weighing the difference. The node of `sets[at]` takes the number
 * `around[at]`.
 */
export interface Struction {
  centre: number;
  around: number[];
  /** Each has a bit for each place in `around`. */
  sets: number[];
}

/** Turns a cover of the graph after the struction into one of the graph before it. */
export function undoStruction({ centre, around, sets }: Struction, cover: Uint8Array): void {
  const chosen = sets.find((_, at) => !cover[around[at]]) ?? 0;
  for (let at = 0; at < around.length; at++) cover[around[at]] = 1 - ((chosen >> at) & 1);
  cover[centre] = +(chosen !== 0);
}

/** The reverse of `undoStruction`. */
export function redoStruction({ around, sets }: Struction, cover: Uint8Array): void {
  const chosen = around.reduce((bits, node, at) => bits | ((1 - cover[node]) << at), 0);
  for (let at = 0; at < sets.length; at++) cover[around[at]] = +(sets[at] !== chosen);
}

/** Makes the structions that leave fewer nodes, and no more weight. */
export class Structor {
  private readonly reducer: CoverReducer;
  private readonly tuned: CoverParameters;
  private readonly graph: EditableGraph;
  private readonly weights: Float64Array;
  /** Between calls all 0. It holds each neighbour's bit, and then each outer node's neighbours. */
  private readonly bits: Int32Array;
  /** For each neighbour, the later ones that are not its neighbours. */
  private readonly partners = new Int32Array(LARGEST_DEGREE);
  private readonly sets = new Int32Array(LARGEST_DEGREE);
  private readonly surpluses = new Float64Array(LARGEST_DEGREE);
  private setCount = 0;
  private visits = 0;

  constructor(reducer: CoverReducer, tuned: CoverParameters) {
    const { graph, weights } = reducer;
    this.reducer = reducer;
    this.tuned = tuned;
    this.graph = graph;
    this.weights = weights;
    this.bits = new Int32Array(weights.length);
  }

  apply(centre: number): void {
    const { graph, weights } = this;
    if (graph.degrees[centre] > LARGEST_DEGREE) return;
    const around = graph.neighbours(centre);
    this.setCount = 0;
    this.visits = 0;
    if (!this.findPartners(centre, around)) return;
    const few = this.listSets(around, 0, (1 << around.length) - 1, -weights[centre]);
    graph.spend(3 * this.visits);
    if (!few) return;
    let offset = 0;
    for (const node of around) offset += weights[node];
    for (let at = 0; at < this.setCount; at++) offset -= this.surpluses[at];
    if (offset < -weights[centre]) return;
    const struction: Struction = { centre, around, sets: [] };
    for (let at = 0; at < this.setCount; at++) struction.sets.push(this.sets[at]);
    if (!this.tryRewiring(struction)) return;
    this.reducer.trail.addStruction(struction);
    this.reducer.offset += offset;
  }

  /** Gives up as soon as the pairs alone are too many. */
  private findPartners(centre: number, around: number[]): boolean {
    const { graph, weights, bits } = this;
    for (let at = 0; at < around.length; at++) bits[around[at]] = 1 << at;
    let pairs = 0;
    for (let at = 0; at < around.length && pairs <= around.length; at++) {
      const node = around[at];
      const later = ((1 << around.length) - 1) & (-2 << at);
      if (graph.degrees[node] > this.tuned.hubDegree) pairs = Number.POSITIVE_INFINITY;
      else this.partners[at] = later & ~this.bitsBeside(node);
      for (let rest = this.partners[at] & later; rest !== 0; rest &= rest - 1) {
        pairs += +(weights[node] + weights[around[lowestBit(rest)]] > weights[centre]);
      }
    }
    for (const node of around) bits[node] = 0;
    return pairs <= around.length;
  }

  private bitsBeside(node: number): number {
    const { graph, bits } = this;
    const start = graph.tidy(node);
    const end = start + graph.degrees[node];
    let beside = 0;
    for (let entry = start; entry < end; entry++) beside |= bits[graph.targets[entry]];
    graph.spend(8 + end - start);
    return beside;
  }

  /** Lists the extensions of `set` by `candidates` that outweigh the centre. False if they are too many. */
  private listSets(around: number[], set: number, candidates: number, surplus: number): boolean {
    if (++this.visits > this.tuned.structionVisits) return false;
    if (surplus > 0) {
      if (this.setCount === around.length) return false;
      this.sets[this.setCount] = set;
      this.surpluses[this.setCount++] = surplus;
    }
    for (let rest = candidates; rest !== 0; rest &= rest - 1) {
      const at = lowestBit(rest);
      const grown = surplus + this.weights[around[at]];
      if (!this.listSets(around, set | (1 << at), candidates & this.partners[at], grown)) return false;
    }
    return true;
  }

  /** Finds the nodes two steps from the centre, and rewires if they allow it. */
  private tryRewiring(struction: Struction): boolean {
    const { graph, bits } = this;
    const { centre, around } = struction;
    const outer: number[] = [];
    // All bits set marks the inner nodes, which no further bit changes.
    bits[centre] = -1;
    for (const node of around) bits[node] = -1;
    for (let at = 0; at < around.length; at++) {
      for (const other of graph.neighbours(around[at])) {
        if (bits[other] === 0) outer.push(other);
        bits[other] |= 1 << at;
      }
    }
    graph.spend(60 + 2 * outer.length * around.length);
    const allowed = this.allows(struction, outer);
    if (allowed) this.rewire(struction, outer);
    bits[centre] = 0;
    for (const node of around) bits[node] = 0;
    for (const node of outer) bits[node] = 0;
    return allowed;
  }

  private allows({ centre, around, sets }: Struction, outer: number[]): boolean {
    const { degrees } = this.graph;
    let growth = (sets.length * (sets.length - 1)) / 2;
    for (const node of around) growth -= degrees[node];
    for (const node of outer) {
      if (degrees[node] > this.tuned.hubDegree) return false;
      for (const set of sets) growth += +((set & this.bits[node]) !== 0);
    }
    if (growth <= 0 || this.reducer.increasing) return true;
    this.reducer.deferred.push(centre);
    return false;
  }

  /** The new nodes form a clique, and each inherits the outer neighbours of its set. */
  private rewire({ centre, around, sets }: Struction, outer: number[]): void {
    const { graph, bits } = this;
    graph.remove(centre);
    for (const node of around) graph.remove(node);
    for (const node of outer) graph.tidy(node);
    for (let at = 0; at < sets.length; at++) {
      graph.restore(around[at]);
      this.weights[around[at]] = this.surpluses[at];
      for (let earlier = 0; earlier < at; earlier++) graph.join(around[at], around[earlier]);
      for (const node of outer) if (sets[at] & bits[node]) graph.join(around[at], node);
    }
  }
}
