/**
 * Reductions around one node of low degree or high weight. The weighted forms of neighbourhood removal,
 * simplicial weight transfer and degree-2 folding are those of Lamm, Schulz, Strash, Williger and Zhang,
 * "Exactly Solving the Maximum Weight Independent Set Problem on Large Real-World Graphs", 2019. The funnel
 * is from Xiao and Nagamochi (see unconfined.ts); ours also allows lighter nodes in its clique.
 */
import type { EditableGraph } from "../../common/editable-graph.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverReducer } from "./reducer.ts";

export function reduceLocally(reducer: CoverReducer, node: number, tuned: CoverParameters): void {
  const { graph, weights } = reducer;
  const start = graph.tidy(node);
  const end = start + graph.degrees[node];
  const { targets } = graph;
  let around = 0;
  let hubs = 0;
  for (let entry = start; entry < end; entry++) {
    around += weights[targets[entry]];
    if (graph.degrees[targets[entry]] > tuned.hubDegree) hubs++;
  }
  graph.spend(end - start);
  if (weights[node] < around && (end - start > tuned.simplicialDegree || hubs > 1)) return;
  const first = weights[node] >= around ? -1 : firstGap(graph, start, end, -1);
  if (first < 0) transferWeight(reducer, node);
  else if (end - start === 2) fold(reducer, node, targets[start], targets[start + 1]);
  else if (firstGap(graph, start, end, first) < 0) funnel(reducer, node, targets[first]);
  else {
    let second = start;
    while (second === first || graph.hasEdge(targets[first], targets[second])) second++;
    if (firstGap(graph, start, end, second) < 0) funnel(reducer, node, targets[second]);
  }
}

/** An entry whose node lacks an edge to a later one, leaving `skipped` aside; -1 in a clique. */
function firstGap(graph: EditableGraph, start: number, end: number, skipped: number): number {
  for (let first = start; first < end; first++) {
    for (let second = first + 1; second < end && first !== skipped; second++) {
      if (second !== skipped && !graph.hasEdge(graph.targets[first], graph.targets[second])) return first;
    }
  }
  return -1;
}

/**
 * For a node whose neighbours are a clique, or together no heavier than itself. It joins the independent
 * set unless a neighbour does, so each neighbour is worth that much less.
 */
function transferWeight(reducer: CoverReducer, node: number): void {
  const { graph, weights, trail } = reducer;
  const neighbours = graph.neighbours(node);
  graph.remove(node);
  for (const other of neighbours) {
    if (weights[other] <= weights[node]) reducer.take(other);
    else {
      weights[other] -= weights[node];
      reducer.offset += weights[node];
    }
  }
  trail.insertUnless(node, neighbours);
}

/** The middle of a path is in the cover only if both ends are out of it, so the ends become one node. */
function fold(reducer: CoverReducer, node: number, first: number, second: number): void {
  const { graph, weights, trail } = reducer;
  if (weights[node] < Math.max(weights[first], weights[second])) return;
  const [kept, merged] = graph.degrees[first] < graph.degrees[second] ? [second, first] : [first, second];
  reducer.take(node);
  const inherited = graph.neighbours(merged);
  graph.remove(merged);
  weights[kept] += weights[merged] - weights[node];
  for (const other of inherited) if (!graph.hasEdge(kept, other)) graph.join(kept, other);
  trail.insertUnless(merged, [node]);
  trail.insertUnless(node, [kept]);
}

/**
 * The node's neighbours but `outlet` are a clique, so some best independent set holds either it or the
 * outlet. Both go, and new edges keep the neighbours of one or the other all in the cover.
 */
function funnel(reducer: CoverReducer, node: number, outlet: number): void {
  const { graph, weights, trail } = reducer;
  const clique = graph.neighbours(node).filter((other) => other !== outlet);
  if (weights[outlet] !== weights[node] || clique.some((other) => weights[other] > weights[node])) return;
  const own = clique.filter((other) => !graph.hasEdge(other, outlet));
  const beyond = graph.degrees[outlet] - 1 - (clique.length - own.length);
  if (own.length * beyond > own.length + beyond + 1) return;
  for (const other of clique) if (!own.includes(other)) reducer.take(other);
  reducer.take(node);
  const far = graph.neighbours(outlet);
  graph.remove(outlet);
  for (const near of own) for (const other of far) if (!graph.hasEdge(near, other)) graph.join(near, other);
  trail.insertUnless(outlet, [node]);
  trail.insertUnless(node, own);
}
