import { incidence, withoutRepeats } from "../../graph/adjacency.ts";
import { fromFlags, requireCosts, requireKind } from "../common/subsets.ts";
import type { Input } from "../problem.ts";
import type { CoverInstance } from "./instance.ts";

export function buildCover({ data, nameItem }: Input): CoverInstance {
  const { nodeCount, sources, targets, nodeWeights } = requireKind(data, "edges");
  const weights = nodeWeights ?? new Float64Array(nodeCount).fill(1);
  requireCosts(weights, nameItem);
  const looped = new Uint8Array(nodeCount);
  for (let edge = 0; edge < sources.length; edge++) {
    if (sources[edge] === targets[edge]) looped[sources[edge]] = 1;
  }
  const forced = fromFlags(looped);
  // An edge that a forced node covers is turned into a loop, which `incidence` leaves out.
  const ends = forced.length
    ? targets.map((target, edge) => (looped[target] || looped[sources[edge]] ? sources[edge] : target))
    : targets;
  const { offsets, entries } = incidence(nodeCount, sources, ends);
  for (let node = 0; node < nodeCount; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      entries[entry] = sources[entries[entry]] ^ ends[entries[entry]] ^ node;
    }
  }
  return { graph: withoutRepeats({ offsets, targets: entries }, nodeCount), weights, forced };
}
