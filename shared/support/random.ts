import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Nearby seeds start the generator in nearby states; this many draws carry them apart. */
const WARM_UP_DRAWS = 16;

/** Seeded random numbers: the only source of chance in the product. */
export class Random {
  private readonly generator: { next(): number };

  constructor(seed: number) {
    this.generator = xoroshiro128plus(Math.imul(seed | 0, 0x9e3779b1) ^ Math.floor(seed / 2 ** 32));
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.generator.next();
  }

  /** Uniform in [0, 1). */
  float(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  /** Uniform among 0 to `count - 1`. */
  below(count: number): number {
    return (this.float() * count) | 0;
  }

  /** Uniform among `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  /** Standard normal. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.float())) * Math.cos(2 * Math.PI * this.float());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}
