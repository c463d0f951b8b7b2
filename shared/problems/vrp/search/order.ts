import type { Random } from "../../../support/random.ts";
import type { Instance } from "../model/instance.ts";
import type { Parameters } from "../parameters.ts";

/** Sorting by insertion is the quickest for a few stops, but quadratic. */
const MOST_SORTED = 100;

/** The orders in which removed stops are put back: at random, or the hardest to place first by some measure. */
export class InsertionOrder {
  private readonly size: number;
  private readonly random: Random;
  /** `[order * size + stop]`, lowest first. */
  private readonly keys: Float64Array;
  /** Each order as often as its weight. -1 is the random one. */
  private readonly wheel: number[];

  constructor(instance: Instance, remoteness: Float64Array, parameters: Parameters, random: Random) {
    const { size, demand, measures, open, close, windowed } = instance;
    const orders: [weight: number, key: (stop: number) => number][] = [
      [parameters.byDemand, (stop) => -demand[stop * measures]],
      [parameters.byFar, (stop) => -remoteness[stop]],
      [parameters.byNear, (stop) => remoteness[stop]],
      [windowed ? parameters.byWindow : 0, (stop) => close[stop] - open[stop]],
    ];
    this.size = size;
    this.random = random;
    this.keys = new Float64Array(orders.length * size).map((_, at) =>
      orders[Math.floor(at / size)][1](at % size),
    );
    this.wheel = [parameters.byChance, ...orders.map(([weight]) => weight)].flatMap((weight, order) =>
      new Array<number>(Math.round(weight)).fill(order - 1),
    );
  }

  arrange(stops: Int32Array, count: number): void {
    const { random, keys } = this;
    const order = count > MOST_SORTED ? -1 : this.wheel[random.below(this.wheel.length)];
    const offset = order * this.size;
    for (let at = 1; at < count; at++) {
      const stop = stops[at];
      let slot = at;
      if (order < 0) {
        slot = random.below(at + 1);
        stops[at] = stops[slot];
      } else {
        const key = keys[offset + stop];
        for (; slot > 0 && keys[offset + stops[slot - 1]] > key; slot--) stops[slot] = stops[slot - 1];
      }
      stops[slot] = stop;
    }
  }
}
