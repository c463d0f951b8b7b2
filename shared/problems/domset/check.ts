import { Sum } from "../../support/sum.ts";
import { forcingFault } from "../common/contracts.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { GraphInput } from "../mvc/instance.ts";
import type { Solution, Verdict } from "../problem.ts";

export function checkDominatingSet(input: GraphInput, solution: Solution): Verdict {
  const { nodeCount, sources, targets, nodeWeights } = requireKind(input.data, "edges");
  const chosen = readSubset(solution, nodeCount, input.nameItem);
  if ("fault" in chosen) return chosen;
  const dominated = chosen.slice();
  sources.forEach((source, edge) => {
    dominated[source] |= chosen[targets[edge]];
    dominated[targets[edge]] |= chosen[source];
  });
  const missed = dominated.indexOf(0);
  if (missed >= 0) return { fault: `it holds neither ${input.nameItem(missed)} nor a neighbour of it` };
  const weight = new Sum();
  for (const node of solution) weight.add(nodeWeights?.[node] ?? 1);
  return forcingFault(input, chosen) ?? { objective: weight.total };
}
