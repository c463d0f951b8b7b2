import { sequence } from "../../../graph/adjacency.ts";
import { openFilter, Shortlist } from "../../../graph/costs.ts";
import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { TourParameters } from "../parameters.ts";
import { EdgeList } from "./edge-list.ts";
import type { SymmetricInstance } from "./symmetric-instance.ts";

/** As many as a point gets, which is one for each quadrant. */
const FAR_EDGES = 4;
const FILTER_NS = 2.5;
const EDGE_NS = 10;
const LISTED_NS = 28;

/** Each node's cheapest edges, fixed ones included, listed node by node. */
export function nearestEdges(
  graph: SymmetricInstance,
  penalties: Float64Array,
  parameters: TourParameters,
  work: Work,
): EdgeList {
  const count = Math.round(
    graph.costs instanceof PointCosts ? parameters.nearestPoints : parameters.nearestOthers,
  );
  const find = graph.finder({ penalties, groups: sequence(graph.size) }, work);
  const list = new Shortlist(count);
  const edges = new EdgeList(graph.size * (count + 2));
  for (let node = 0; node < graph.size; node++) {
    list.clear();
    find(node, list);
    work.spend(count * LISTED_NS);
    for (let slot = 0; slot < list.length; slot++) {
      edges.add(node, list.items[slot], graph.cost(node, list.items[slot]));
    }
  }
  return edges;
}

/** Nearest neighbours never lead out of a cluster, so this adds the edges in other directions. */
export function addFarEdges(graph: SymmetricInstance, edges: EdgeList, work: Work): void {
  if (graph.costs instanceof PointCosts) addQuadrantEdges(graph.costs, edges, work);
  if (graph.costs instanceof MatrixCosts) addRelativeNeighbourEdges(graph, graph.costs, edges, work);
}

/** Gives each point an edge into each quadrant that has none. */
function addQuadrantEdges(costs: PointCosts, edges: EdgeList, work: Work): void {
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
    const find = tree.finder(filter, work, quadrant);
    for (let city = 0; city < size && !work.exhausted; city++) {
      if (served[city] & (1 << quadrant)) continue;
      list.clear();
      find(city, city, list);
      if (list.length > 0) edges.add(city, list.items[0], list.keys[0]);
    }
  }
}

/** Without coordinates, it adds relative neighbours: cities to which none of the neighbours so far is nearer. */
function addRelativeNeighbourEdges(
  graph: SymmetricInstance,
  costs: MatrixCosts,
  edges: EdgeList,
  work: Work,
): void {
  const { size } = costs;
  const shift = graph.doubled ? graph.size / 2 : 0;
  const all = sequence(size);
  const remaining = new Int32Array(size);
  const listed = edges.count;
  for (let city = 0, edge = 0; city < size && !work.exhausted; city++) {
    let count = size;
    remaining.set(all);
    const dropNearerTo = (neighbour: number): void => {
      work.spend(count * FILTER_NS);
      count = costs.keepRelativeNeighbours(city, neighbour, remaining, count);
    };
    for (; edge < listed && edges.ends[2 * edge] === city; edge++) {
      const neighbour = edges.ends[2 * edge + 1] - shift;
      if (neighbour < size && neighbour !== city) dropNearerTo(neighbour);
    }
    for (let added = 0; added < FAR_EDGES && count > 0; added++) {
      let nearest = remaining[0];
      for (let slot = 1; slot < count; slot++) {
        if (costs.cost(city, remaining[slot]) < costs.cost(city, nearest)) nearest = remaining[slot];
      }
      if (nearest === city || costs.cost(city, nearest) === Infinity) break;
      edges.add(city, shift + nearest, costs.cost(city, nearest));
      dropNearerTo(nearest);
    }
  }
}

export function addCycleEdges(graph: SymmetricInstance, cycle: Int32Array, edges: EdgeList): void {
  for (let place = 0, previous = cycle[cycle.length - 1]; place < cycle.length; previous = cycle[place++]) {
    const cost = graph.cost(previous, cycle[place]);
    if (cost < graph.missing) edges.add(previous, cycle[place], cost);
  }
}
