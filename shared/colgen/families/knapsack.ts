import { EdgewiseError } from "../../support/errors.ts";

export interface Good {
  weight: number;
  /** Copies on offer. */
  copies: number;
}

/** The goods in a knapsack, and how many copies of each. */
export interface Packing {
  goods: number[];
  counts: number[];
}

const MAX_CELLS = 1e9;

/** A bounded knapsack with whole weights, by dynamic programming. Its tables serve every call. */
export class Knapsack {
  private readonly goods: Good[];
  private readonly capacity: number;
  private readonly lightestFirst: number[];
  /** The best prize within each weight, over the lots taken in so far. */
  private readonly best: Float64Array;
  /** For each lot and weight, whether the best packing takes the lot. */
  private readonly takes: Uint8Array;

  constructor(goods: Good[], capacity: number) {
    this.goods = goods.map(({ weight, copies }) => ({
      weight,
      copies: Math.min(copies, Math.floor(capacity / weight)),
    }));
    this.capacity = capacity;
    this.lightestFirst = [...goods.keys()].sort((a, b) => goods[a].weight - goods[b].weight);
    const lotCount = this.goods.reduce((sum, { copies }) => sum + lotSizes(copies).length, 0);
    if ((lotCount + Float64Array.BYTES_PER_ELEMENT) * (capacity + 1) > MAX_CELLS) {
      throw new EdgewiseError(
        "limit",
        "limit-exceeded",
        `A capacity of ${capacity} with ${goods.length} item types needs over ${MAX_CELLS} bytes to price. Measure in a coarser unit.`,
      );
    }
    this.best = new Float64Array(capacity + 1);
    this.takes = new Uint8Array(lotCount * (capacity + 1));
  }

  /**
   * For each good and count of it, the best packing in which that good is the heaviest, if its prize
   * exceeds `threshold`. The best packing of all is one of them. `limits` lowers the copies on offer.
   */
  packingsAbove(prizes: ArrayLike<number>, threshold: number, limits?: number[]): Packing[] {
    const { capacity, best, takes } = this;
    const lots: { good: number; count: number; weight: number }[] = [];
    const packings: Packing[] = [];
    best.fill(0);
    for (const good of this.lightestFirst) {
      const { weight } = this.goods[good];
      const copies = Math.min(this.goods[good].copies, limits?.[good] ?? Infinity);
      if (prizes[good] <= 0) continue;
      for (let count = 1; count <= copies; count++) {
        let room = capacity - count * weight;
        if (count * prizes[good] + best[room] <= threshold) continue;
        const packing = { goods: [good], counts: [count] };
        for (let at = lots.length - 1; at >= 0; at--) {
          const lot = lots[at];
          if (lot.weight > room || !takes[at * (capacity + 1) + room]) continue;
          room -= lot.weight;
          if (packing.goods.at(-1) === lot.good) packing.counts[packing.counts.length - 1] += lot.count;
          else {
            packing.goods.push(lot.good);
            packing.counts.push(lot.count);
          }
        }
        packings.push(packing);
      }
      for (const count of lotSizes(copies)) {
        // A heavier good follows, so the table is never read above the room that this one leaves.
        this.takeIn(lots.length, count * weight, count * prizes[good], capacity - weight);
        lots.push({ good, count, weight: count * weight });
      }
    }
    return packings;
  }

  private takeIn(lot: number, weight: number, prize: number, mostRoom: number): void {
    const { best, takes } = this;
    const row = lot * (this.capacity + 1);
    for (let room = mostRoom; room >= weight; room--) {
      const withLot = best[room - weight] + prize;
      const better = withLot > best[room];
      takes[row + room] = better ? 1 : 0;
      if (better) best[room] = withLot;
    }
  }
}

/** Binary splitting: lots of 1, 2, 4, ... copies, whose subsets give every count up to `copies`. */
function lotSizes(copies: number): number[] {
  const sizes: number[] = [];
  for (let size = 1, left = copies; left > 0; left -= size, size *= 2) sizes.push(Math.min(size, left));
  return sizes;
}
