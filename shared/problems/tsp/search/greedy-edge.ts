/**
 * The greedy-edge, or multiple fragment, heuristic: Bentley, "Fast Algorithms for Geometric Traveling
 * Salesman Problems", 1992. Ours sorts the candidate edges once a round, in place of a priority queue.
 */
import { sequence } from "../../../graph/adjacency.ts";
import { type Filter, Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import { EdgeList } from "../graph/edge-list.ts";
import { Fragments } from "../graph/fragments.ts";
import { ascending } from "../graph/radix-sort.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";

const EDGES_PER_END = 4;
/** A round that joins fewer of the paths than this is stuck on hubs or missing arcs. */
const LEAST_PROGRESS = 0.05;
const EDGE_NS = 34;
const NODE_NS = 10;

/** The hand-written start: take the cheapest edges that keep the tour a set of paths. */
export function greedyCycle(
  graph: SymmetricInstance,
  nearest: EdgeList,
  ranks: Float64Array,
  work: Work,
): Int32Array {
  const fragments = new Fragments(graph);
  for (let edges = nearest; ; edges = edgesBetweenEnds(graph, fragments, work)) {
    const before = fragments.count;
    joinInOrder(graph, fragments, edges, ascending(edges === nearest ? ranks : edges.costs, edges.count));
    work.spend(edges.count * EDGE_NS + graph.size * NODE_NS);
    if (fragments.count <= 2 || fragments.count > before * (1 - LEAST_PROGRESS)) break;
  }
  return fragments.close(sequence(graph.size));
}

function joinInOrder(
  graph: SymmetricInstance,
  fragments: Fragments,
  { ends }: EdgeList,
  order: Int32Array,
): void {
  for (let slot = 0; slot < order.length; slot++) {
    const a = ends[2 * order[slot]];
    const b = ends[2 * order[slot] + 1];
    // The dummy node is free, so it is best kept for the last and longest gap.
    if (!graph.touchesDummy(a, b)) fragments.join(a, b);
  }
}

/** From each end of a path to the nearest ends of others. */
function edgesBetweenEnds(graph: SymmetricInstance, { count, farEnd }: Fragments, work: Work): EdgeList {
  const find = graph.finder(endsByPath(farEnd), work);
  const list = new Shortlist(EDGES_PER_END);
  const edges = new EdgeList(2 * count * EDGES_PER_END);
  for (let node = 0; node < graph.size; node++) {
    if (farEnd[node] < 0) continue;
    list.clear();
    find(node, list);
    edges.addListed(node, list);
  }
  return edges;
}

/** Hides the nodes inside paths, and groups the two ends of each. */
function endsByPath(farEnd: Int32Array): Filter {
  const penalties = new Float64Array(farEnd.length);
  const groups = new Int32Array(farEnd.length);
  for (let node = 0; node < farEnd.length; node++) {
    if (farEnd[node] < 0) penalties[node] = Infinity;
    groups[node] = Math.min(node, farEnd[node] < 0 ? node : farEnd[node]);
  }
  return { penalties, groups };
}
