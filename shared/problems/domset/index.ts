import { incidence } from "../../graph/adjacency.ts";
import { requireKind } from "../common/subsets.ts";
import type { GraphInput } from "../mvc/instance.ts";
import type { Translated, Translation } from "../problem.ts";
import { setcover } from "../setcover/index.ts";
import { checkDominatingSet } from "./check.ts";
import { dominatingSetContract } from "./contract.ts";

export const domset = {
  name: "domset",
  title: "Minimum weighted dominating set",
  sense: "min",
  contract: dominatingSetContract,
  check: checkDominatingSet,
  base: setcover,
  translate: toSetCover,
} satisfies Translation<GraphInput>;

/** Each node is an element, and also the set of itself and its neighbours. */
function toSetCover(given: GraphInput): Translated {
  const { nodeCount, sources, targets, nodeWeights } = requireKind(given.data, "edges");
  const { offsets: starts, entries } = incidence(nodeCount, sources, targets);
  const offsets = starts.map((start, node) => start + node);
  const elements = new Int32Array(offsets[nodeCount]);
  for (let node = 0; node < nodeCount; node++) {
    elements[offsets[node]] = node;
    for (let entry = starts[node]; entry < starts[node + 1]; entry++) {
      elements[entry + node + 1] = sources[entries[entry]] ^ targets[entries[entry]] ^ node;
    }
  }
  const costs = nodeWeights ?? new Float64Array(nodeCount).fill(1);
  const data = { kind: "sets", elementCount: nodeCount, offsets, elements, costs } as const;
  const same = <Value>(value: Value): Value => value;
  return {
    input: { ...given, data, nameElement: given.nameItem },
    toBase: same,
    fromBase: same,
    valueFrom: same,
  };
}
