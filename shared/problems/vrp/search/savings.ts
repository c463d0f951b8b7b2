/**
 * Clarke and Wright (1964), "Scheduling of vehicles from a central depot to a number of delivery points". Ours
 * joins only neighbours, and plans each chain for the roomiest vehicle at its depot. The chains are drafts:
 * `repair` fits them to the fleet and to the rules that are not looked at here.
 */
import type { Work } from "../../../support/work.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Trip } from "../model/trips.ts";
import type { Search } from "./search.ts";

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

export function savingsDrafts(search: Search, most: number, work: Work): Trip[] {
  const { instance, neighbours } = search;
  const { size, distances, measures, demand, capacity, service, reversible } = instance;
  const width = Math.min(neighbours.width, Math.round(most));
  const kindOf = roomiestKinds(search);
  const chainOf = Array.from(kindOf, (kind, stop): Chain | null => {
    if (kind === null) return null;
    const load = Array.from(demand.subarray(stop * measures, (stop + 1) * measures));
    const earliestEnd = instance.open[stop] + service[stop];
    return {
      first: stop,
      last: stop,
      kind,
      load,
      busy: service[stop],
      latest: instance.close[stop],
      earliestEnd,
    };
  });

  // Each key holds a saving in its high bits and the pair in its low ones, so that a plain sort ranks them.
  const pairs = 2 * size * width;
  const keys = new Float64Array(pairs);
  const levels = Math.floor(2 ** 52 / pairs) / (2 * instance.routing.distances.largest + 1e-300);
  const endsOf = (pair: number): [number, number] => {
    const stop = Math.floor(pair / (2 * width));
    const other = neighbours.nearest[stop * neighbours.width + ((pair >> 1) % width)];
    return pair & 1 ? [other, stop] : [stop, other];
  };
  let count = 0;
  for (let pair = 0; pair < pairs; pair += reversible ? 2 : 1) {
    const [from, to] = endsOf(pair);
    const leaving = kindOf[from];
    const arriving = kindOf[to];
    if (!leaving || !arriving) continue;
    const saving =
      distances.between(from, leaving.end) + distances.into(to, arriving.start) - distances.between(from, to);
    if (saving >= 0) keys[count++] = Math.floor(saving * levels) * pairs + pair;
  }

  // A stop's two neighbours in its chain, in no order, so that turning a chain round costs nothing.
  const adjacent = new Int32Array(2 * size).fill(NONE);
  const travel = (from: number, to: number) => instance.timeOf(from, to, distances.between(from, to));
  const sorted = keys.subarray(0, count).sort();
  for (let at = count - 1; at >= 0; at--) {
    const [from, to] = endsOf(sorted[at] % pairs);
    const head = chainOf[from];
    const tail = chainOf[to];
    if (!head || !tail || head === tail || (!reversible && (head.last !== from || tail.first !== to)))
      continue;
    const { kind } = head;
    const { start, end, shift, longest } = kind;
    if (
      head.load.some((load, measure) => load + tail.load[measure] > capacity[kind.index * measures + measure])
    )
      continue;
    const first = head.first + head.last - from;
    const last = tail.first + tail.last - to;
    const leg = travel(from, to);
    const busy = head.busy + leg + tail.busy;
    const latest = Math.min(head.latest, tail.latest - leg - head.busy);
    const earliestEnd = Math.max(head.earliestEnd + leg + tail.busy, tail.earliestEnd);
    const out = travel(start, first);
    const back = travel(last, end);
    if (head.earliestEnd + leg > tail.latest || shift[0] + out > latest || earliestEnd + back > shift[1])
      continue;
    if (out + Math.max(busy, earliestEnd - latest) + back > longest) continue;
    const load = head.load.map((amount, measure) => amount + tail.load[measure]);
    adjacent[2 * from + +(adjacent[2 * from] !== NONE)] = to;
    adjacent[2 * to + +(adjacent[2 * to] !== NONE)] = from;
    chainOf[from] = chainOf[to] = null;
    chainOf[first] = chainOf[last] = { first, last, kind, load, busy, latest, earliestEnd };
  }
  work.spend(count * (70 + 5 * Math.log2(count + 1)) + size * 400);

  return chainOf.flatMap((chain, first) => {
    if (chain?.first !== first) return [];
    const stops: number[] = [];
    for (let stop = first, before = NONE; stop !== NONE; )
      [before, stop] = [stops[stops.push(stop) - 1], adjacent[2 * stop] + adjacent[2 * stop + 1] - before];
    return [{ kind: chain.kind, stops }];
  });
}

/** For each stop that is free to move, the largest vehicle that leaves from the depot that serves it best. */
function roomiestKinds({ instance, solo }: Search): (VehicleKind | null)[] {
  const { kinds, capacity, measures, pinned } = instance;
  const bySize = kinds.toSorted(
    (one, other) => capacity[one.index * measures] - capacity[other.index * measures],
  );
  const roomiest = new Map(bySize.map((kind) => [kind.start, kind]));
  return solo.home.map((kind, stop) =>
    kind && pinned[stop] === 0 ? (roomiest.get(kind.start) ?? null) : null,
  );
}
