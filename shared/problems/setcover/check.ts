import { Sum } from "../../support/sum.ts";
import { forcingFault } from "../common/contracts.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { Solution, Verdict } from "../problem.ts";
import type { SetCoverInput } from "./instance.ts";

export function checkSetCover(input: SetCoverInput, solution: Solution): Verdict {
  const { data, nameItem, nameElement } = input;
  const { elementCount, offsets, elements, costs } = requireKind(data, "sets");
  const chosen = readSubset(solution, costs.length, nameItem);
  if ("fault" in chosen) return chosen;
  const covered = new Uint8Array(elementCount);
  const cost = new Sum();
  for (let set = 0; set < costs.length; set++) {
    if (!chosen[set]) continue;
    cost.add(costs[set]);
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) covered[elements[entry]] = 1;
  }
  const missed = covered.indexOf(0);
  if (missed >= 0) return { fault: `the element ${nameElement(missed)} is not covered` };
  return forcingFault(input, chosen) ?? { objective: cost.total };
}
