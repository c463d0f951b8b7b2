import { Sum } from "../../support/sum.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { Input, Solution, Verdict } from "../problem.ts";

export function checkCut({ data, nameItem }: Input, solution: Solution): Verdict {
  const { nodeCount, sources, targets, weights } = requireKind(data, "edges");
  const side = readSubset(solution, nodeCount, nameItem);
  if ("fault" in side) return side;
  const objective = new Sum();
  for (let edge = 0; edge < sources.length; edge++) {
    if (side[sources[edge]] !== side[targets[edge]]) objective.add(weights ? weights[edge] : 1);
  }
  return { objective: objective.total };
}
