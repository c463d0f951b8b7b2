import { Sum } from "../../support/sum.ts";
import { forcingFault } from "../common/contracts.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { Solution, Verdict } from "../problem.ts";
import type { GraphInput } from "./instance.ts";

export function checkCover(input: GraphInput, solution: Solution): Verdict {
  const { data, nameItem } = input;
  const { nodeCount, sources, targets, nodeWeights } = requireKind(data, "edges");
  const chosen = readSubset(solution, nodeCount, nameItem);
  if ("fault" in chosen) return chosen;
  for (let edge = 0; edge < sources.length; edge++) {
    if (chosen[sources[edge]] || chosen[targets[edge]]) continue;
    return { fault: `the edge from ${nameItem(sources[edge])} to ${nameItem(targets[edge])} is not covered` };
  }
  const weight = new Sum();
  for (const node of solution) weight.add(nodeWeights?.[node] ?? 1);
  return forcingFault(input, chosen) ?? { objective: weight.total };
}
