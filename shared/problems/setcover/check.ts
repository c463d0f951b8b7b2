import { Sum } from "../../support/sum.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { Input, Solution, Verdict } from "../problem.ts";

export function checkSetCover({ data, nameItem, nameElement }: Input, solution: Solution): Verdict {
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
  return missed < 0
    ? { objective: cost.total }
    : { fault: `the element ${nameElement(missed)} is not covered` };
}
