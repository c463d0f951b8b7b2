import type { WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { inUnits } from "../instance.ts";
import type { CutSearch } from "../state.ts";
import { cutValue } from "../value.ts";
import { reduceAndSearch } from "./memetic.ts";

/** A weight of fewer units than this has lost most of its digits to rounding. */
const LIGHT_UNITS = 2 ** 10;

/**
 * Weights far below the largest are rounded away, yet they decide the cut if the heavy ones gain nothing.
 * They then get a search of their own, in which each heavy edge stays cut or uncut. Changes `sides`.
 */
export function settleLightEdges(
  whole: WeightedAdjacency,
  unit: number,
  sides: Uint8Array,
  search: CutSearch,
  work: Work,
): void {
  if (!whole.weights.some((weight) => weight !== 0 && Math.abs(weight) < unit / 2)) return;
  const light = LIGHT_UNITS * unit;
  const value = cutValue(whole, sides);
  if (value > light * whole.weights.length) return;
  if (value < 0) sides.fill(0);
  const gains = lightGains(whole, sides, light);
  const moves = reduceAndSearch(inUnits(gains).graph, search, work);
  if (cutValue(gains, moves) > 0) for (let node = 0; node < sides.length; node++) sides[node] ^= moves[node];
}

/** A cut of this graph names nodes to move, and weighs at most what `sides` then gains. */
function lightGains(graph: WeightedAdjacency, sides: Uint8Array, light: number): WeightedAdjacency {
  const { offsets, targets } = graph;
  const weights = graph.weights.slice();
  for (let node = 0; node < sides.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (Math.abs(weights[entry]) >= light) weights[entry] = -Math.abs(weights[entry]);
      else if (sides[node] !== sides[targets[entry]]) weights[entry] *= -1;
    }
  }
  return { offsets, targets, weights };
}
