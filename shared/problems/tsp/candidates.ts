import { identity, openFilter, Shortlist } from "../../graph/costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import type { Work } from "../../support/work.ts";
import { EdgeList } from "./edge-list.ts";
import type { Ring } from "./ring.ts";

/** Points need fewer, since their quadrants add more. */
const NEAREST_POINTS = 5;
const NEAREST_OTHERS = 8;
const EDGE_NS = 10;

/** Each node's cheapest edges, fixed ones included. */
export function nearestEdges(ring: Ring, tolls: Float64Array, work: Work): EdgeList {
  const count = ring.costs instanceof PointCosts ? NEAREST_POINTS : NEAREST_OTHERS;
  const find = ring.finder({ tolls, groups: identity(ring.size) });
  const list = new Shortlist(count);
  const edges = new EdgeList(ring.size * (count + 2));
  for (let node = 0; node < ring.size; node++) {
    list.clear();
    work.spend(find(node, list) + count * EDGE_NS);
    for (let slot = 0; slot < list.length; slot++) {
      edges.add(node, list.items[slot], ring.cost(node, list.items[slot]));
    }
  }
  return edges;
}

/** Gives each point an edge into each quadrant that has none: clusters' nearest neighbours never lead out. */
export function addQuadrantEdges({ costs }: Ring, edges: EdgeList, work: Work): void {
  if (!(costs instanceof PointCosts)) return;
  const { size, tree } = costs;
  const served = new Uint8Array(size);
  for (let edge = 0; edge < edges.count; edge++) {
    const city = edges.ends[2 * edge];
    const other = edges.ends[2 * edge + 1];
    if (city < size && other < size) served[city] |= 1 << tree.quadrantOf(city, other);
  }
  work.spend(edges.count * EDGE_NS);
  const filter = openFilter(size);
  const list = new Shortlist(1);
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const find = tree.finder(filter, quadrant);
    for (let city = 0; city < size && !work.exhausted; city++) {
      if (served[city] & (1 << quadrant)) continue;
      list.clear();
      work.spend(find(city, city, list));
      if (list.length > 0) edges.add(city, list.items[0], list.keys[0]);
    }
  }
}

export function addCycleEdges(ring: Ring, cycle: Int32Array, edges: EdgeList): void {
  for (let place = 0, previous = cycle[cycle.length - 1]; place < cycle.length; previous = cycle[place++]) {
    const cost = ring.cost(previous, cycle[place]);
    if (cost < ring.missing) edges.add(previous, cycle[place], cost);
  }
}
