import { EdgewiseError } from "../../support/errors.ts";
import { Work } from "../../support/work.ts";
import { subgraph } from "../common/parts.ts";
import { fromFlags, requireCosts, requireKind, toFlags, valuesAt } from "../common/subsets.ts";
import { simpleGraph } from "../mvc/build.ts";
import type { CoverGraph, GraphInput } from "../mvc/instance.ts";

/** The graph among the nodes that may join the included ones. Its weights are the caller's own. */
export interface CliqueInstance extends CoverGraph {
  /** Each of its nodes' numbers in the whole graph. */
  nodes: Int32Array;
  included: Int32Array;
  allWeights: Float64Array;
}

/** Loops mean nothing to a clique. */
export function buildClique({ data, nameItem, include, exclude }: GraphInput): CliqueInstance {
  const { nodeCount, sources, targets, nodeWeights } = requireKind(data, "edges");
  const allWeights = nodeWeights ?? new Float64Array(nodeCount).fill(1);
  requireCosts(allWeights, nameItem);
  const whole = simpleGraph(nodeCount, sources, targets);
  const included = include ?? new Int32Array(0);
  const rowOf = (node: number) => whole.targets.subarray(whole.offsets[node], whole.offsets[node + 1]);
  const joined = new Int32Array(nodeCount);
  for (const node of included) for (const other of rowOf(node)) joined[other]++;
  for (const node of included) {
    if (joined[node] === included.length - 1) continue;
    const beside = toFlags(rowOf(node), nodeCount);
    const other = included.find((one) => one !== node && !beside[one]) as number;
    const detail = `"include" lists ${nameItem(node)} and ${nameItem(other)}, but no edge joins them, so no clique holds both. Take one out.`;
    throw new EdgewiseError("invalid", "contradiction", detail);
  }
  for (const node of exclude ?? []) joined[node] = -1;
  const nodes = fromFlags(Uint8Array.from(joined, (count) => +(count === included.length)));
  const positions = new Int32Array(nodeCount).fill(-1);
  for (let at = 0; at < nodes.length; at++) positions[nodes[at]] = at;
  // The solver charges for building.
  const graph = subgraph(whole, nodes, positions, new Work(0));
  return { graph, weights: valuesAt(allWeights, nodes), nodes, included, allWeights };
}
