import { enforceLimit, type Limits } from "../../support/limits.ts";
import { fromFlags, requireFiniteTotal, requireKind, toFlags } from "../common/subsets.ts";
import { hubFormOfBinaries, hubFormOfSpins } from "../maxcut/hub-form.ts";
import type { Translated } from "../problem.ts";
import type { QuboInput } from "./check.ts";

export function translateQubo(input: QuboInput, limits: Limits): Translated {
  const terms = requireKind(input.data, "edges");
  enforceLimit(limits, "terms", terms.sources.length + terms.nodeCount);
  if (terms.weights) requireFiniteTotal(terms.weights);
  const hub = terms.nodeCount;
  const { data, constant, factor } = (input.vartype === "spin" ? hubFormOfSpins : hubFormOfBinaries)(terms);
  const isWhole = terms.weights?.every(Number.isInteger) ?? true;
  return {
    input: { ...input, data },
    toBase: (solution) => solution,
    fromBase(side) {
      const flags = toFlags(side, hub + 1);
      return fromFlags(flags, 1 - flags[hub]);
    },
    picksFrom: (picks) => picks.filter((node) => node !== hub),
    valueFrom(cut) {
      const energy = constant - factor * cut;
      return input.offset + (isWhole ? Math.ceil(energy) : energy);
    },
  };
}
