import { type Adjacency, incidence, withoutRepeats } from "../../graph/adjacency.ts";
import { EdgewiseError } from "../../support/errors.ts";
import { fromFlags, requireCosts, requireKind, toFlags } from "../common/subsets.ts";
import type { CoverInstance, GraphInput } from "./instance.ts";

const NONE = new Int32Array(0);

export function buildCover(input: GraphInput): CoverInstance {
  const { nodeCount, sources, targets, nodeWeights } = requireKind(input.data, "edges");
  const weights = nodeWeights ?? new Float64Array(nodeCount).fill(1);
  requireCosts(weights, input.nameItem);
  requireNoEdgeAmong(input, "exclude", "a cover needs one of its ends");
  const taken = toFlags(input.include ?? NONE, nodeCount);
  const excluded = toFlags(input.exclude ?? NONE, nodeCount);
  for (let edge = 0; edge < sources.length; edge++) {
    if (sources[edge] === targets[edge] || excluded[targets[edge]]) taken[sources[edge]] = 1;
    if (excluded[sources[edge]]) taken[targets[edge]] = 1;
  }
  const forced = fromFlags(taken);
  // An edge that a forced node covers is turned into a loop, which is left out.
  const ends = forced.length
    ? targets.map((target, edge) => (taken[target] || taken[sources[edge]] ? sources[edge] : target))
    : targets;
  return { graph: simpleGraph(nodeCount, sources, ends), weights, forced };
}

/** Lists each edge once in both of its nodes' rows, without loops. */
export function simpleGraph(nodeCount: number, sources: Int32Array, targets: Int32Array): Adjacency {
  const { offsets, entries } = incidence(nodeCount, sources, targets);
  for (let node = 0; node < nodeCount; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      entries[entry] = sources[entries[entry]] ^ targets[entries[entry]] ^ node;
    }
  }
  return withoutRepeats({ offsets, targets: entries }, nodeCount);
}

export function requireNoEdgeAmong(input: GraphInput, option: "include" | "exclude", reason: string): void {
  if (!input[option]?.length) return;
  const { nodeCount, sources, targets } = requireKind(input.data, "edges");
  const listed = toFlags(input[option], nodeCount);
  const edge = sources.findIndex((source, at) => listed[source] + listed[targets[at]] === 2);
  if (edge < 0) return;
  const [from, to] = [sources[edge], targets[edge]].map((node) => input.nameItem(node));
  const named =
    from === to ? `${from}, which has an edge to itself` : `${from} and ${to}, which share an edge`;
  const detail = `"${option}" lists ${named}, and ${reason}. Shorten the list.`;
  throw new EdgewiseError("invalid", "contradiction", detail);
}
