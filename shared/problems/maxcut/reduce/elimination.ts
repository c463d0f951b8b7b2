import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { EditableGraph } from "../../common/editable-graph.ts";

/** Weights stay multiples of one over this, which keeps their sums exact. */
const FINEST = 8;
const EFFORT_NS = 3.5;

export interface CutReduction {
  /** The kernel, with ascending rows. */
  graph: WeightedAdjacency;
  /** Each kernel node's number in the whole graph. */
  nodes: Int32Array;
  /** What a lifted cut weighs beyond the kernel's, at least. */
  offset: number;
  /** The removed nodes in order, and their edges at the time. */
  removals: Int32Array;
  rows: WeightedAdjacency;
}

/**
 * Removes each node whose best side can be written as edges among its neighbours: a node of degree three
 * or less, or one with an edge that outweighs its others. Trees and series-parallel graphs vanish.
 */
export function reduceCut(whole: WeightedAdjacency, work: Work): CutReduction {
  const graph = new EditableGraph(whole, 4);
  const removals = new Int32Array(rowCount(whole));
  let count = 0;
  let offset = 0;
  graph.touchAll();
  work.spend(5000 + 10 * removals.length);
  for (let node = graph.nextTouched(); node >= 0 && !work.exhausted; node = graph.nextTouched()) {
    const start = graph.tidy(node);
    const degree = graph.degrees[node];
    let sum = 0;
    let magnitude = 0;
    let heaviest = start;
    for (let entry = start; entry < start + degree; entry++) {
      sum += graph.weights[entry];
      magnitude += Math.abs(graph.weights[entry]);
      if (Math.abs(graph.weights[entry]) > Math.abs(graph.weights[heaviest])) heaviest = entry;
    }
    if (degree === 0 || 2 * Math.abs(graph.weights[heaviest]) >= magnitude)
      follow(graph, node, start, heaviest);
    else if (degree === 3) starToTriangle(graph, node, start);
    if (graph.removed[node]) {
      removals[count++] = node;
      offset += Math.max(0, sum);
    }
    work.spend(20 + (graph.effort + degree) * EFFORT_NS);
    graph.effort = 0;
  }
  const kernel = graph.compact();
  const removed = removals.subarray(0, count);
  const rows = graph.rowsOf(removed);
  work.spend(graph.effort * EFFORT_NS);
  return { ...kernel, offset, removals: removed, rows };
}

/** The heaviest edge decides the node's side, so its other edges pass to that neighbour. */
function follow(graph: EditableGraph, node: number, start: number, heaviest: number): void {
  const end = start + graph.degrees[node];
  const leader = graph.targets[heaviest];
  const sign = -Math.sign(graph.weights[heaviest]);
  graph.remove(node);
  for (let entry = start; entry < end; entry++) {
    if (entry !== heaviest) graph.join(leader, graph.targets[entry], sign * graph.weights[entry]);
  }
}

/** Three edges among the neighbours can match the node's best gain in each of their four splits. */
function starToTriangle(graph: EditableGraph, node: number, start: number): void {
  const { targets, weights } = graph;
  const sum = weights[start] + weights[start + 1] + weights[start + 2];
  const alone = (at: number): number => Math.max(weights[at], sum - weights[at]) - Math.max(0, sum);
  const first = alone(start);
  const second = alone(start + 1);
  const third = alone(start + 2);
  const half = (first + second + third) / 2;
  if (!Number.isInteger(half * FINEST)) return;
  graph.remove(node);
  graph.join(targets[start], targets[start + 1], half - third);
  graph.join(targets[start], targets[start + 2], half - second);
  graph.join(targets[start + 1], targets[start + 2], half - first);
}

/** Puts each removed node, last first, on its better side. */
export function liftCut({ nodes, removals, rows }: CutReduction, sides: Uint8Array): Uint8Array {
  const lifted = new Uint8Array(nodes.length + removals.length);
  for (let at = 0; at < nodes.length; at++) lifted[nodes[at]] = sides[at];
  for (let at = removals.length - 1; at >= 0; at--) {
    const node = removals[at];
    let pull = 0;
    for (let entry = rows.offsets[at]; entry < rows.offsets[at + 1]; entry++) {
      pull += rows.weights[entry] * (1 - 2 * lifted[rows.targets[entry]]);
    }
    lifted[node] = pull > 0 ? 1 : 0;
  }
  return lifted;
}
