import { Sum } from "../../support/sum.ts";
import { forcingFault } from "../common/contracts.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { GraphInput } from "../mvc/instance.ts";
import type { Solution, Verdict } from "../problem.ts";

export function checkClique(input: GraphInput, solution: Solution): Verdict {
  const { nameItem } = input;
  const { nodeCount, sources, targets, nodeWeights } = requireKind(input.data, "edges");
  const chosen = readSubset(solution, nodeCount, nameItem);
  if ("fault" in chosen) return chosen;
  const joined = new Map(Array.from(solution, (node) => [node, [] as number[]]));
  for (let edge = 0; edge < sources.length; edge++) {
    const [source, target] = [sources[edge], targets[edge]];
    if (chosen[source] && chosen[target])
      joined.get(Math.min(source, target))?.push(Math.max(source, target));
  }
  const weight = new Sum();
  for (const [node, later] of joined) {
    const beside = new Set(later);
    const other = solution.find((one) => one > node && !beside.has(one));
    if (other !== undefined) return { fault: `no edge joins ${nameItem(node)} and ${nameItem(other)}` };
    weight.add(nodeWeights?.[node] ?? 1);
  }
  return forcingFault(input, chosen) ?? { objective: weight.total };
}
