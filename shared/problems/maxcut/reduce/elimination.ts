/**
 * Dominant edges: Lange, Andres and Swoboda, "Combinatorial Persistency Criteria for Multicut and Max-Cut",
 * 2019; ours tests single nodes only. Nodes of degree three go by the star-triangle transformation, as in
 * Rehfeldt, Koch and Shinano, "Faster exact solution of sparse MaxCut and QUBO problems", 2023.
 */
import type { Work } from "../../../support/work.ts";
import type { CutReducer } from "./reducer.ts";

/**
 * Removes each node whose best side can be written as edges among its neighbours: a node of degree three
 * or less, or one with an edge that outweighs its others. Trees and series-parallel graphs vanish.
 */
export function eliminateNodes(reducer: CutReducer, work: Work): void {
  const { graph } = reducer;
  graph.work = work;
  while (!work.exhausted) {
    const node = graph.nextTouched();
    if (node < 0) return;
    const start = graph.tidy(node);
    const degree = graph.degrees[node];
    const { targets, weights } = graph;
    let magnitude = 0;
    let heaviest = start;
    for (let entry = start; entry < start + degree; entry++) {
      magnitude += Math.abs(weights[entry]);
      if (Math.abs(weights[entry]) > Math.abs(weights[heaviest])) heaviest = entry;
    }
    if (degree === 0) reducer.remove(node, 0);
    else if (2 * Math.abs(weights[heaviest]) >= magnitude)
      reducer.contract(node, targets[heaviest], weights[heaviest] > 0);
    else if (degree === 3) starToTriangle(reducer, node, start);
    graph.spend(6 + degree);
  }
}

/** Three edges among the neighbours can match the node's best gain in each of their four splits. */
function starToTriangle(reducer: CutReducer, node: number, start: number): void {
  const { graph } = reducer;
  const { targets, weights } = graph;
  const sum = weights[start] + weights[start + 1] + weights[start + 2];
  const alone = (at: number): number => Math.max(weights[at], sum - weights[at]) - Math.max(0, sum);
  const first = alone(start);
  const second = alone(start + 1);
  const third = alone(start + 2);
  const half = (first + second + third) / 2;
  if (!Number.isInteger(half * reducer.finest)) return;
  reducer.remove(node, Math.max(0, sum));
  graph.join(targets[start], targets[start + 1], half - third);
  graph.join(targets[start], targets[start + 2], half - second);
  graph.join(targets[start + 1], targets[start + 2], half - first);
}
