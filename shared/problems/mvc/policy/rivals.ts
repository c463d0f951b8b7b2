import type { Solution } from "../../problem.ts";
import { ResidualGraph } from "../../residual-graph.ts";
import type { CoverInstance } from "../instance.ts";

export function costPerCoverage({ graph, weights, forced }: CoverInstance): Solution {
  const residual = new ResidualGraph(graph);
  const { degrees, removed } = residual;
  const cover = Array.from(forced);
  for (;;) {
    let best = -1;
    for (let node = 0; node < weights.length; node++) {
      if (removed[node] || degrees[node] === 0) continue;
      if (best < 0 || weights[node] * degrees[best] < weights[best] * degrees[node]) best = node;
    }
    if (best < 0) return Int32Array.from(cover);
    residual.remove(best);
    cover.push(best);
  }
}
