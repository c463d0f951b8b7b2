/**
 * The minimum degree ordering: Tinney and Walker, "Direct solutions of sparse network equations by optimally
 * ordered triangular factorization", 1967. Ours keeps the fill in a matrix of bits, and ends in a dense block.
 */
import { type Adjacency, placesIn, rowCount, transpose } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { bitCount, bitRows, lowestBit, wordsFor } from "../../common/bits.ts";
import { IndexedHeap } from "../../common/heap.ts";

/** A column with more than this share of the remaining rows is cheaper as part of the dense block. */
const DENSE_SHARE = 0.3;
/** From this degree on, what remains shrinks by little more before it is dense. */
const SETTLED_DEGREE = 60;
const LAST_SHRINKING = 0.75;

/** An order in which to factor a graph's matrix: some sparse columns, and then a dense block. */
export interface Elimination {
  /** Each node's place in the order. */
  places: Int32Array;
  order: Int32Array;
  /** For each sparse column, the later places at which the factor has entries, ascending. */
  columns: Adjacency;
}

/** Gives null once the dense block seems sure to exceed `largestBlock`. */
export function planElimination(graph: Adjacency, largestBlock: number, work: Work): Elimination | null {
  const size = rowCount(graph);
  const fill = new FillGraph(graph);
  const heap = new IndexedHeap(Float64Array.from(fill.degrees));
  work.spend(3000 + size * (40 + fill.words / 2) + 3 * graph.targets.length);
  const order = new Int32Array(size);
  const offsets = [0];
  const entries: number[] = [];
  while (heap.size > 0 && !work.exhausted && fill.degrees[heap.top] < DENSE_SHARE * heap.size) {
    if (fill.degrees[heap.top] > SETTLED_DEGREE && LAST_SHRINKING * heap.size > largestBlock) return null;
    const node = heap.pop();
    const neighbours = fill.eliminate(node, work);
    for (const other of neighbours) {
      heap.update(other, fill.degrees[other]);
      entries.push(other);
    }
    order[offsets.length - 1] = node;
    offsets.push(entries.length);
    work.spend(150 + 2 * fill.words + 45 * neighbours.length);
  }
  if (heap.size > largestBlock) return null;
  while (heap.size > 0) order[size - heap.size] = heap.pop();
  const places = placesIn(order);
  const unsorted = {
    offsets: new Int32Array(offsets),
    targets: new Int32Array(entries).map((node) => places[node]),
  };
  work.spend(60 * size + 15 * entries.length);
  return { places, order, columns: transpose(transpose(unsorted, size), offsets.length - 1) };
}

class FillGraph {
  readonly words: number;
  readonly degrees: Int32Array;
  /** A node's row holds its own bit too. */
  private readonly bits: Int32Array;

  constructor(graph: Adjacency) {
    const size = rowCount(graph);
    this.words = wordsFor(size);
    this.degrees = new Int32Array(size);
    this.bits = bitRows(graph);
    for (let node = 0; node < size; node++) {
      this.degrees[node] = graph.offsets[node + 1] - graph.offsets[node];
      this.bits[node * this.words + (node >> 5)] |= 1 << node;
    }
  }

  /** Removes the node, makes a clique of its neighbours, and returns them. */
  eliminate(node: number, work: Work): number[] {
    const { bits, words } = this;
    const neighbours: number[] = [];
    const usedWords: number[] = [];
    bits[node * words + (node >> 5)] ^= 1 << node;
    for (let word = 0; word < words; word++) {
      let rest = bits[node * words + word];
      if (rest !== 0) usedWords.push(word);
      for (; rest !== 0; rest &= rest - 1) neighbours.push(32 * word + lowestBit(rest));
    }
    for (const other of neighbours) {
      bits[other * words + (node >> 5)] ^= 1 << node;
      this.degrees[other] += this.inherit(other * words, node * words, usedWords) - 1;
    }
    work.spend(3 * neighbours.length * usedWords.length);
    return neighbours;
  }

  /** Returns how many bits the row gained. */
  private inherit(row: number, source: number, usedWords: number[]): number {
    const { bits } = this;
    let gained = 0;
    for (const word of usedWords) {
      gained += bitCount(bits[source + word] & ~bits[row + word]);
      bits[row + word] |= bits[source + word];
    }
    return gained;
  }
}
