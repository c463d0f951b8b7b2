/**
 * The savings method: Clarke and Wright (1964), "Scheduling of vehicles from a central depot to a number of
 * delivery points". Ours joins only neighbours, and plans each chain for the roomiest vehicle at its depot. The
 * chains are drafts: `repair` fits them to the fleet and to the rules that are not looked at here.
 */
import { Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Instance } from "../model/instance.ts";
import type { Trip } from "../model/trips.ts";
import type { Parameters } from "../parameters.ts";
import type { Search } from "../search/search.ts";
import { Chains } from "./chains.ts";

const STOP_NS = 2000;
const PAIR_NS = 220;
const READING_NS = 4;
const MOST_PASSES = 5;

type Kinds = (VehicleKind | null)[];

export function savingsDrafts(search: Search, parameters: Parameters, work: Work): Trip[] {
  const { instance, neighbours } = search;
  const { size, distances, kinds } = instance;
  const width = Math.min(neighbours.width, Math.round(parameters.savingsNeighbours));
  const kindOf = roomiestKinds(search);
  const chains = new Chains(instance, kindOf);
  const joinAll = (stops: number[], near: (stop: number) => Int32Array): void => {
    const pairs: number[] = [];
    for (const stop of stops) {
      for (const other of near(stop)) {
        if (kindOf[other]) pairs.push(stop, other);
        if (kindOf[other] && !instance.reversible) pairs.push(other, stop);
      }
    }
    for (const pair of bySaving(instance, kindOf, pairs)) chains.join(pairs[2 * pair], pairs[2 * pair + 1]);
    work.spend((PAIR_NS * pairs.length) / 2);
  };
  joinAll(chains.ends, (stop) => neighbours.nearest.subarray(stop * neighbours.width).subarray(0, width));
  work.spend(STOP_NS * size);

  // While there are more chains than vehicles, ends that are no neighbours are joined too.
  const vehicles = kinds.reduce((sum, { count }) => sum + count, 0);
  const list = new Shortlist(width);
  for (let pass = 0, before = Infinity; pass < MOST_PASSES; pass++) {
    const { ends } = chains;
    const passNs = ends.length ** 2 * (READING_NS + distances.extraNs);
    if (
      ends.length <= 2 * vehicles ||
      ends.length === before ||
      passNs > 1e6 * work.remainingMs * parameters.thoroughShare
    )
      break;
    before = ends.length;
    joinAll(ends, (stop) => {
      list.clear();
      for (const other of ends) if (other !== stop) list.offer(other, distances.between(stop, other));
      return list.items.subarray(0, list.length);
    });
    work.spend(passNs + 20 * size);
  }
  return chains.trips();
}

/** The numbers of the pairs, the greatest saving first. */
function bySaving(instance: Instance, kindOf: Kinds, pairs: number[]): Float64Array {
  const { distances, routing } = instance;
  const count = pairs.length / 2;
  // Each key holds the saving in its high bits and the pair in its low ones, so that a plain sort ranks them.
  const span = 4 * routing.distances.largest || 1;
  const levels = Math.floor(2 ** 51 / count);
  const keys = new Float64Array(count).map((_, pair) => {
    const from = pairs[2 * pair];
    const to = pairs[2 * pair + 1];
    const leg = distances.between(from, to);
    const home =
      distances.between(from, (kindOf[from] as VehicleKind).end) +
      distances.into(to, (kindOf[to] as VehicleKind).start);
    return Math.floor(levels * Math.min(1, Math.max(0, 0.5 + (leg - home) / span))) * count + pair;
  });
  return keys.sort().map((key) => key % count);
}

/** For each stop that is free to move, the largest vehicle that leaves from the depot that serves it best. */
function roomiestKinds({ instance, solo }: Search): Kinds {
  const { kinds, capacity, measures, pinned } = instance;
  const bySize = kinds.toSorted(
    (one, other) => capacity[one.index * measures] - capacity[other.index * measures],
  );
  const roomiest = new Map(bySize.map((kind) => [kind.start, kind]));
  return solo.home.map((kind, stop) =>
    kind && pinned[stop] === 0 ? (roomiest.get(kind.start) ?? null) : null,
  );
}
