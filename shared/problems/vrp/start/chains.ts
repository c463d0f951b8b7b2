import type { VehicleKind } from "../model/fleet.ts";
import type { Instance } from "../model/instance.ts";
import type { Trip } from "../model/trips.ts";

const NONE = -1;

/** Stops in a row. Begun at time t, up to `latest`, it ends at the later of `t + busy` and `earliestEnd`. */
interface Chain {
  first: number;
  last: number;
  kind: VehicleKind;
  load: number[];
  busy: number;
  latest: number;
  earliestEnd: number;
}

/** The partial routes of the savings method. Each stop that has a kind of vehicle begins as a chain of its own. */
export class Chains {
  private readonly instance: Instance;
  /** For the stops at the ends of chains. */
  private readonly chainOf: (Chain | null)[];
  /** A stop's two neighbours in its chain, in no order, so that turning a chain round costs nothing. */
  private readonly adjacent: Int32Array;

  constructor(instance: Instance, kindOf: (VehicleKind | null)[]) {
    const { size, demand, measures, service, open, close } = instance;
    this.instance = instance;
    this.adjacent = new Int32Array(2 * size).fill(NONE);
    this.chainOf = kindOf.map((kind, stop) => {
      const load = Array.from(demand.subarray(stop * measures, (stop + 1) * measures));
      const busy = service[stop];
      return (
        kind && {
          first: stop,
          last: stop,
          kind,
          load,
          busy,
          latest: close[stop],
          earliestEnd: open[stop] + busy,
        }
      );
    });
  }

  get ends(): number[] {
    return this.chainOf.flatMap((chain, stop) => (chain ? [stop] : []));
  }

  /** Joins two chains by the leg between their ends, if the first one's vehicle can drive them both. */
  join(from: number, to: number): void {
    const { instance, chainOf, adjacent } = this;
    const { reversible, capacity, measures } = instance;
    const head = chainOf[from];
    const tail = chainOf[to];
    if (!head || !tail || head === tail || (!reversible && (head.last !== from || tail.first !== to))) return;
    const { kind } = head;
    const load = head.load.map((amount, measure) => amount + tail.load[measure]);
    if (load.some((amount, measure) => amount > capacity[kind.index * measures + measure])) return;
    const first = head.first + head.last - from;
    const last = tail.first + tail.last - to;
    const leg = this.travel(from, to);
    const busy = head.busy + leg + tail.busy;
    const latest = Math.min(head.latest, tail.latest - leg - head.busy);
    const earliestEnd = Math.max(head.earliestEnd + leg + tail.busy, tail.earliestEnd);
    const out = this.travel(kind.start, first);
    const back = this.travel(last, kind.end);
    const [leaving, ending] = kind.shift;
    if (head.earliestEnd + leg > tail.latest || leaving + out > latest || earliestEnd + back > ending) return;
    if (out + Math.max(busy, earliestEnd - latest) + back > kind.longest) return;
    adjacent[2 * from + +(adjacent[2 * from] !== NONE)] = to;
    adjacent[2 * to + +(adjacent[2 * to] !== NONE)] = from;
    chainOf[from] = chainOf[to] = null;
    chainOf[first] = chainOf[last] = { first, last, kind, load, busy, latest, earliestEnd };
  }

  trips(): Trip[] {
    const { adjacent } = this;
    return this.chainOf.flatMap((chain, first) => {
      if (chain?.first !== first) return [];
      const stops: number[] = [];
      for (let stop = first; stop !== NONE; ) {
        const before = stops.at(-1) ?? NONE;
        stops.push(stop);
        stop = adjacent[2 * stop] + adjacent[2 * stop + 1] - before;
      }
      return [{ kind: chain.kind, stops }];
    });
  }

  private travel(from: number, to: number): number {
    return this.instance.timeOf(from, to, this.instance.distances.between(from, to));
  }
}
