/**
 * ULSA: Rosin, "Unweighted Stochastic Local Search can be Effective for Random CSP Benchmarks", 2014. Each
 * clique of a partition is a variable, its nodes are the values, and the edges between cliques are the
 * constraints. Ours finds those variables in a plain graph, and counts conflicts on bits.
 */

import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { bitCount, lowestBit } from "../../common/bits.ts";
import { countOf } from "../../common/subsets.ts";
import type { CoverStage } from "./state.ts";

/** A clique's members are the bits of one word. */
const LARGEST_DOMAIN = 32;
/** The constraints may take a word for each pair of a node and a clique. */
const LARGEST_TABLE = 1e6;

/** For equal weights, where nearly every clique of a partition has a node in the independent set. */
export const ulsa: CoverStage = {
  name: "ulsa",
  applies: ({ partition, size }) =>
    partition !== null &&
    size * rowCount(partition) <= LARGEST_TABLE &&
    partition.offsets.every((end, at, ends) => at === 0 || end - ends[at - 1] <= LARGEST_DOMAIN),
  run({ graph, partition, best, random }, tuned, work) {
    const search = new Ulsa(graph, partition as Adjacency, best, random);
    work.spend(5000 + 30 * best.length + 8 * graph.targets.length);
    while (search.shortfall > 0 && !work.exhausted) search.advance(tuned.ulsaSlack, work);
  },
};

class Ulsa {
  /** How many cliques the best cover holds whole. */
  shortfall: number;
  private stepNs = 0;
  private readonly cliques: Adjacency;
  private readonly best: Uint8Array;
  private readonly random: Random;
  private readonly constraints: Constraints;
  private readonly values: Int32Array;
  private readonly movedAt: Float64Array;
  /** Pairs of cliques whose values are neighbours. */
  private readonly conflicts: Int32Array;
  private conflictEnd = 0;
  private readonly conflictCounts: Int32Array;
  private readonly givenUp: Int32Array;
  private step = 0;
  /** The values that `evaluate` found best, as bits. */
  private bestValues = 0;

  constructor(graph: Adjacency, cliques: Adjacency, best: Uint8Array, random: Random) {
    const count = rowCount(cliques);
    this.cliques = cliques;
    this.best = best;
    this.random = random;
    this.constraints = findConstraints(graph, cliques);
    this.values = new Int32Array(count);
    this.movedAt = new Float64Array(count);
    this.conflicts = new Int32Array(this.constraints.targets.length);
    this.conflictCounts = new Int32Array(count);
    this.givenUp = new Int32Array(count);
    this.shortfall = count - countOf(best, 0);
    for (let clique = 0; clique < count; clique++) {
      const members = cliques.targets.subarray(cliques.offsets[clique], cliques.offsets[clique + 1]);
      const inSet = members.findIndex((node) => !best[node]);
      this.assign(clique, Math.max(0, inSet));
    }
  }

  /** Moves the older side of a random conflict, or the other if that is better and did not just move. */
  advance(slack: number, work: Work): void {
    const { conflicts, movedAt, conflictCounts } = this;
    if (this.conflictEnd <= 2 * (this.shortfall + slack)) this.extractSet();
    if (this.conflictEnd === 0) return;
    const at = 2 * this.random.below(this.conflictEnd >> 1);
    const side = movedAt[conflicts[at]] < movedAt[conflicts[at + 1]] ? 0 : 1;
    let clique = conflicts[at + side];
    const other = conflicts[at + 1 - side];
    const change = this.evaluate(clique) - conflictCounts[clique];
    let options = this.bestValues;
    if (change > 0 && (movedAt[other] < this.step || options === 0)) {
      const otherChange = this.evaluate(other) - conflictCounts[other];
      if (otherChange < change || (otherChange === change && this.random.below(2) === 0)) {
        clique = other;
        options = this.bestValues;
      }
    }
    if (options !== 0) this.assign(clique, this.randomBit(options));
    work.spend(65 + this.stepNs);
    this.stepNs = 0;
  }

  /** The fewest conflicts, up to 4, that another value of this clique would have. */
  private evaluate(clique: number): number {
    const { offsets, targets, blocks, masks } = this.constraints;
    const { values } = this;
    let one = 0;
    let two = 0;
    let three = 0;
    let four = 0;
    for (let entry = offsets[clique]; entry < offsets[clique + 1]; entry++) {
      const mask = masks[blocks[entry] + values[targets[entry]]];
      four |= three & mask;
      three |= two & mask;
      two |= one & mask;
      one |= mask;
    }
    this.stepNs += 20 + 2.7 * (offsets[clique + 1] - offsets[clique]);
    const size = this.cliques.offsets[clique + 1] - this.cliques.offsets[clique];
    const others = (-1 >>> (32 - size)) & ~(1 << values[clique]);
    this.bestValues = others & ~one || others & ~two || others & ~three || others & ~four || others;
    const { bestValues } = this;
    if (bestValues === 0) return values.length;
    return +!!(bestValues & one) + +!!(bestValues & two) + +!!(bestValues & three) + +!!(bestValues & four);
  }

  private randomBit(bits: number): number {
    let rest = bits;
    for (let skip = this.random.below(bitCount(bits)); skip > 0; skip--) rest &= rest - 1;
    return lowestBit(rest);
  }

  private assign(clique: number, value: number): void {
    const { offsets, targets, blocks, masks } = this.constraints;
    const { values, conflicts, conflictCounts } = this;
    let end = this.conflictEnd;
    for (let at = end - 2; conflictCounts[clique] > 0; at -= 2) {
      if (conflicts[at] !== clique && conflicts[at + 1] !== clique) continue;
      conflictCounts[conflicts[at]]--;
      conflictCounts[conflicts[at + 1]]--;
      conflicts[at + 1] = conflicts[--end];
      conflicts[at] = conflicts[--end];
    }
    for (let entry = offsets[clique]; entry < offsets[clique + 1]; entry++) {
      if (((masks[blocks[entry] + values[targets[entry]]] >>> value) & 1) === 0) continue;
      const rival = targets[entry];
      // A clique that has no value yet finds the conflict when it gets one.
      if (this.movedAt[rival] === 0) continue;
      conflicts[end++] = clique;
      conflicts[end++] = rival;
      conflictCounts[clique]++;
      conflictCounts[rival]++;
    }
    this.stepNs += 25 + 0.7 * end + 2.1 * (offsets[clique + 1] - offsets[clique]);
    this.conflictEnd = end;
    values[clique] = value;
    this.movedAt[clique] = ++this.step;
  }

  /** Gives up the side of each conflict that has more of them, and keeps the rest if that beats the best cover. */
  private extractSet(): void {
    const { conflicts, conflictCounts, givenUp, cliques } = this;
    let lost = 0;
    for (let at = 0; at < this.conflictEnd && lost < this.shortfall; at += 2) {
      if (givenUp[conflicts[at]] || givenUp[conflicts[at + 1]]) continue;
      givenUp[conflicts[conflictCounts[conflicts[at]] < conflictCounts[conflicts[at + 1]] ? at + 1 : at]] = 1;
      lost++;
    }
    this.stepNs += 10 + this.conflictEnd;
    if (lost < this.shortfall) {
      this.shortfall = lost;
      this.best.fill(1);
      for (let clique = 0; clique < givenUp.length; clique++) {
        if (!givenUp[clique]) this.best[cliques.targets[cliques.offsets[clique] + this.values[clique]]] = 0;
      }
      this.stepNs += 4 * givenUp.length;
    }
    for (let at = 0; at < this.conflictEnd; at++) givenUp[conflicts[at]] = 0;
  }
}

/** The cliques that share an edge. `masks[blocks[entry] + c]` holds the values that the rival's value c bars. */
interface Constraints extends Adjacency {
  blocks: Int32Array;
  masks: Int32Array;
}

function findConstraints(graph: Adjacency, cliques: Adjacency): Constraints {
  const count = rowCount(cliques);
  const slots = new Int32Array(cliques.targets.length);
  const homes = new Int32Array(slots.length);
  for (let clique = 0; clique < count; clique++) {
    for (let slot = cliques.offsets[clique]; slot < cliques.offsets[clique + 1]; slot++) {
      homes[cliques.targets[slot]] = clique;
      slots[cliques.targets[slot]] = slot - cliques.offsets[clique];
    }
  }
  const offsets = new Int32Array(count + 1);
  const [targets, blocks, masks]: number[][] = [[], [], []];
  const blockOf = new Int32Array(count).fill(-1);
  for (let clique = 0; clique < count; clique++) {
    const firstBlock = masks.length;
    for (const node of cliques.targets.subarray(cliques.offsets[clique], cliques.offsets[clique + 1])) {
      for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
        const rival = homes[graph.targets[entry]];
        if (rival === clique) continue;
        if (blockOf[rival] < firstBlock) {
          blockOf[rival] = masks.length;
          targets.push(rival);
          blocks.push(masks.length);
          for (let slot = cliques.offsets[rival]; slot < cliques.offsets[rival + 1]; slot++) masks.push(0);
        }
        masks[blockOf[rival] + slots[graph.targets[entry]]] |= 1 << slots[node];
      }
    }
    offsets[clique + 1] = targets.length;
  }
  return {
    offsets,
    targets: new Int32Array(targets),
    blocks: new Int32Array(blocks),
    masks: new Int32Array(masks),
  };
}
