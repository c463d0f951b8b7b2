import { Sum } from "../../support/sum.ts";
import { readSubset, requireKind } from "../common/subsets.ts";
import type { Input, Solution, Verdict } from "../problem.ts";

/** In `data`, a loop is a linear term and any other edge a product of two variables. */
export interface QuboInput extends Input {
  vartype: "binary" | "spin";
  offset: number;
}

export function checkEnergy({ data, nameItem, vartype, offset }: QuboInput, solution: Solution): Verdict {
  const { nodeCount, sources, targets, weights } = requireKind(data, "edges");
  const atOne = readSubset(solution, nodeCount, nameItem);
  if ("fault" in atOne) return atOne;
  const values = vartype === "spin" ? [-1, 1] : [0, 1];
  const energy = new Sum();
  energy.add(offset);
  for (let term = 0; term < sources.length; term++) {
    const second = sources[term] === targets[term] ? 1 : values[atOne[targets[term]]];
    energy.add((weights ? weights[term] : 1) * values[atOne[sources[term]]] * second);
  }
  return { objective: energy.total };
}
