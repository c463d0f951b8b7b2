import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { bitCount, lowestBit } from "../../common/bits.ts";
import { countOf } from "../../common/subsets.ts";

/** A clique's members are the bits of one word. */
export const LARGEST_DOMAIN = 32;

/**
 * For equal weights, where nearly every clique of a partition can spare a node. Each clique always
 * spares one, and the search repairs the clashes between them, after Rosin's ULSA. Writes each better
 * cover to `best`.
 */
export function searchUlsa(
  graph: Adjacency,
  cliques: Adjacency,
  best: Uint8Array,
  work: Work,
  random: Random,
): void {
  const search = new Ulsa(graph, cliques, best, random);
  work.spend(5000 + 30 * best.length + 8 * graph.targets.length);
  while (search.shortfall > 0 && !work.exhausted) {
    search.advance();
    work.spend(search.effort);
    search.effort = 0;
  }
}

class Ulsa {
  /** How many cliques the best cover holds whole. */
  shortfall: number;
  effort = 0;
  private readonly cliques: Adjacency;
  private readonly best: Uint8Array;
  private readonly random: Random;
  private readonly rivals: Rivals;
  private readonly choices: Int32Array;
  private readonly movedAt: Float64Array;
  /** Pairs of cliques whose choices are neighbours. */
  private readonly clashes: Int32Array;
  private clashEnd = 0;
  private readonly clashCounts: Int32Array;
  private readonly givenUp: Int32Array;
  private step = 0;
  /** The choices that `evaluate` found best, as bits. */
  private fittest = 0;

  constructor(graph: Adjacency, cliques: Adjacency, best: Uint8Array, random: Random) {
    const count = rowCount(cliques);
    this.cliques = cliques;
    this.best = best;
    this.random = random;
    this.rivals = findRivals(graph, cliques);
    this.choices = new Int32Array(count);
    this.movedAt = new Float64Array(count);
    this.clashes = new Int32Array(this.rivals.targets.length);
    this.clashCounts = new Int32Array(count);
    this.givenUp = new Int32Array(count);
    this.shortfall = count - countOf(best, 0);
    for (let clique = 0; clique < count; clique++) {
      const members = cliques.targets.subarray(cliques.offsets[clique], cliques.offsets[clique + 1]);
      const spared = members.findIndex((node) => !best[node]);
      this.choose(clique, Math.max(0, spared));
    }
  }

  /** Moves the older side of a random clash, or the other if that is better and did not just move. */
  advance(): void {
    const { clashes, movedAt, clashCounts } = this;
    if (this.clashEnd <= 2 * (this.shortfall + 3)) this.harvest();
    if (this.clashEnd === 0) return;
    const at = 2 * this.random.below(this.clashEnd >> 1);
    const side = movedAt[clashes[at]] < movedAt[clashes[at + 1]] ? 0 : 1;
    let clique = clashes[at + side];
    const other = clashes[at + 1 - side];
    const change = this.evaluate(clique) - clashCounts[clique];
    let options = this.fittest;
    if (change > 0 && (movedAt[other] < this.step || options === 0)) {
      const otherChange = this.evaluate(other) - clashCounts[other];
      if (otherChange < change || (otherChange === change && this.random.below(2) === 0)) {
        clique = other;
        options = this.fittest;
      }
    }
    this.effort += 65;
    if (options !== 0) this.choose(clique, this.randomBit(options));
  }

  /** The fewest clashes, up to 4, that another choice of this clique would have. */
  private evaluate(clique: number): number {
    const { offsets, targets, blocks, masks } = this.rivals;
    const { choices } = this;
    let one = 0;
    let two = 0;
    let three = 0;
    let four = 0;
    for (let entry = offsets[clique]; entry < offsets[clique + 1]; entry++) {
      const mask = masks[blocks[entry] + choices[targets[entry]]];
      four |= three & mask;
      three |= two & mask;
      two |= one & mask;
      one |= mask;
    }
    this.effort += 20 + 2.7 * (offsets[clique + 1] - offsets[clique]);
    const size = this.cliques.offsets[clique + 1] - this.cliques.offsets[clique];
    const others = (-1 >>> (32 - size)) & ~(1 << choices[clique]);
    this.fittest = others & ~one || others & ~two || others & ~three || others & ~four || others;
    const { fittest } = this;
    if (fittest === 0) return choices.length;
    return +!!(fittest & one) + +!!(fittest & two) + +!!(fittest & three) + +!!(fittest & four);
  }

  private randomBit(bits: number): number {
    let rest = bits;
    for (let skip = this.random.below(bitCount(bits)); skip > 0; skip--) rest &= rest - 1;
    return lowestBit(rest);
  }

  private choose(clique: number, choice: number): void {
    const { offsets, targets, blocks, masks } = this.rivals;
    const { choices, clashes, clashCounts } = this;
    let end = this.clashEnd;
    for (let at = end - 2; clashCounts[clique] > 0; at -= 2) {
      if (clashes[at] !== clique && clashes[at + 1] !== clique) continue;
      clashCounts[clashes[at]]--;
      clashCounts[clashes[at + 1]]--;
      clashes[at + 1] = clashes[--end];
      clashes[at] = clashes[--end];
    }
    for (let entry = offsets[clique]; entry < offsets[clique + 1]; entry++) {
      if (((masks[blocks[entry] + choices[targets[entry]]] >>> choice) & 1) === 0) continue;
      const rival = targets[entry];
      // A clique that has not chosen yet finds the clash when it does.
      if (this.movedAt[rival] === 0) continue;
      clashes[end++] = clique;
      clashes[end++] = rival;
      clashCounts[clique]++;
      clashCounts[rival]++;
    }
    this.effort += 25 + 0.7 * end + 2.1 * (offsets[clique + 1] - offsets[clique]);
    this.clashEnd = end;
    choices[clique] = choice;
    this.movedAt[clique] = ++this.step;
  }

  /** Gives up the busier side of each clash, and keeps the rest if that beats the best cover. */
  private harvest(): void {
    const { clashes, clashCounts, givenUp, cliques } = this;
    let lost = 0;
    for (let at = 0; at < this.clashEnd && lost < this.shortfall; at += 2) {
      if (givenUp[clashes[at]] || givenUp[clashes[at + 1]]) continue;
      givenUp[clashes[clashCounts[clashes[at]] < clashCounts[clashes[at + 1]] ? at + 1 : at]] = 1;
      lost++;
    }
    this.effort += 10 + this.clashEnd;
    if (lost < this.shortfall) {
      this.shortfall = lost;
      this.best.fill(1);
      for (let clique = 0; clique < givenUp.length; clique++) {
        if (!givenUp[clique]) this.best[cliques.targets[cliques.offsets[clique] + this.choices[clique]]] = 0;
      }
      this.effort += 4 * givenUp.length;
    }
    for (let at = 0; at < this.clashEnd; at++) givenUp[clashes[at]] = 0;
  }
}

/** The cliques that share an edge. `masks[blocks[entry] + c]` holds the choices that the rival's choice c bars. */
interface Rivals extends Adjacency {
  blocks: Int32Array;
  masks: Int32Array;
}

function findRivals(graph: Adjacency, cliques: Adjacency): Rivals {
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
