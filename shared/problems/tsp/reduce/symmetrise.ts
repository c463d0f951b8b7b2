/**
 * The two-way form of one-way costs. Its search may reverse parts of the tour, which the one-way search
 * cannot. So it finds a first tour of a sparse graph, and the shape of a good one on roads, far sooner.
 */

import type { Costs } from "../../../graph/costs.ts";
import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import { RoadCosts } from "../../../graph/road-costs.ts";
import { SparseCosts } from "../../../graph/sparse-costs.ts";
import type { Work } from "../../../support/work.ts";
import { tourInstance } from "../instance.ts";
import type { TourSearch, TourStage } from "../state.ts";

const ENTRY_NS = 7;
const ARC_NS = 150;

export const symmetrise: TourStage = {
  name: "symmetrise",
  applies: ({ graph }) => graph.doubled,
  run(state, _, work) {
    state.symmetrised = tourInstance(twoWayCosts(state.instance.costs, work), state.instance.route);
  },
};

/** Takes over the two-way search's tour and edges, and its penalties if the costs are nearly symmetric. */
export function adoptTwoWay(state: TourSearch, twoWay: TourSearch, work: Work): void {
  const { graph, found } = state;
  const { roundTrip, start, end } = state.instance.route;
  const order = twoWay.graph.orderOf(twoWay.best);
  state.offerWithEdges(graph.cycleOf(order), work);
  if (roundTrip || (start === null && end === null))
    state.offerWithEdges(graph.cycleOf(order.reverse()), work);
  state.favoured = state.best;
  if (state.profile.skew > state.parameters.mostSkew) return;
  const { penalties, edges } = twoWay.found;
  found.penalties.set(penalties);
  found.penalties.set(penalties, graph.stops);
  state.warm = true;
  found.edges.dropRepeats(graph.size, work);
  for (let side = 0; side < 2 * edges.count; side++) {
    const [from, to] = [edges.ends[side], graph.stops + edges.ends[side ^ 1]];
    if (graph.cost(from, to) < graph.missing) found.edges.add(from, to, graph.cost(from, to));
  }
}

function twoWayCosts(costs: Costs, work: Work): Costs {
  const { size } = costs;
  const between = (a: number, b: number): number => middle(costs.cost(a, b), costs.cost(b, a));
  if (costs instanceof SparseCosts) return bothWays(costs, between, work);
  if (costs instanceof RoadCosts) {
    const { near, far, outRadii, inRadii, largest } = costs.parts;
    const radii = outRadii.map((radius, stop) => Math.min(radius, inRadii[stop]));
    return new RoadCosts({
      near: bothWays(near, between, work),
      far: (a, b) => middle(far(a, b), far(b, a)),
      outRadii: radii,
      inRadii: radii,
      largest,
    });
  }
  const table = new Float64Array(size * size);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) table[a * size + b] = table[b * size + a] = between(a, b);
    work.spend(size * ENTRY_NS);
  }
  return new MatrixCosts({ kind: "matrix", size, costs: table });
}

function bothWays(
  { size, outgoing }: SparseCosts,
  between: (a: number, b: number) => number,
  work: Work,
): SparseCosts {
  const { offsets, targets } = outgoing;
  const sources = new Int32Array(targets.length);
  for (let city = 0; city < size; city++) sources.fill(city, offsets[city], offsets[city + 1]);
  const weights = new Float64Array(targets.length).map((_, arc) => between(sources[arc], targets[arc]));
  work.spend(targets.length * ARC_NS);
  return new SparseCosts({
    kind: "edges",
    nodeCount: size,
    sources,
    targets,
    weights,
    nodeWeights: null,
    directed: false,
  });
}

/** The mean, unless one way is barred or very dear. An edge is missing only if both arcs are. */
function middle(there: number, back: number): number {
  const low = Math.min(there, back);
  return low === Infinity ? low : low + Math.min(Math.abs(there - back), Math.abs(low)) / 2;
}
