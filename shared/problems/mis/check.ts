import { Sum } from "../../support/sum.ts";
import { forcingFault } from "../common/contracts.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { GraphInput } from "../mvc/instance.ts";
import type { Solution, Verdict } from "../problem.ts";

export function checkIndependentSet(input: GraphInput, solution: Solution): Verdict {
  const { nameItem } = input;
  const { nodeCount, sources, targets, nodeWeights } = requireKind(input.data, "edges");
  const chosen = readSubset(solution, nodeCount, nameItem);
  if ("fault" in chosen) return chosen;
  const edge = sources.findIndex((source, at) => chosen[source] + chosen[targets[at]] === 2);
  if (edge >= 0) {
    return {
      fault: `it holds both ends of the edge from ${nameItem(sources[edge])} to ${nameItem(targets[edge])}`,
    };
  }
  const weight = new Sum();
  for (const node of solution) weight.add(nodeWeights?.[node] ?? 1);
  return forcingFault(input, chosen) ?? { objective: weight.total };
}
