import type { Work } from "../../../support/work.ts";
import type { EdgeList } from "./edge-list.ts";
import { FIXED, type SymmetricInstance } from "./symmetric-instance.ts";

const SAMPLED_EDGES = 500;

/** What each node's cheapest edges tell of an instance. None of it depends on the unit of cost. */
export interface Profile {
  /** How much the way back differs, as a share of both ways together: from 0 to 1. */
  skew: number;
  /** The share of arcs that have no way back. */
  oneWay: number;
  /** Near 0 if all nodes are listed equally often, and near 1 if all list the same few hubs. */
  hubness: number;
  /** The share of edges that cost the same as the node's next cheaper one. */
  ties: number;
  /** The logarithm of the costs' mean over their geometric mean. Clusters raise it. */
  spread: number;
}

/** `nearest` lists the edges node by node, cheapest first. */
export function profileOf(graph: SymmetricInstance, { count, ends, costs }: EdgeList, work: Work): Profile {
  const listings = new Int32Array(graph.size);
  for (let edge = 0; edge < count; edge++) listings[ends[2 * edge + 1]]++;
  const mean = count / graph.size;
  const surplus = listings.reduce((sum, listed) => sum + Math.max(0, listed - mean), 0);
  let [skew, oneWay, ties, sum, logSum, sampled, positive] = [0, 0, 0, 0, 0, 0, 0];
  const samples = Math.min(count, SAMPLED_EDGES);
  for (let sample = 0; sample < samples; sample++) {
    // Multiples of the golden ratio spread evenly, and keep no step with the lists' length.
    const edge = Math.floor(((sample * 0.618033988749895) % 1) * count);
    const [a, b, there] = [ends[2 * edge], ends[2 * edge + 1], costs[edge]];
    if (there === FIXED || graph.touchesDummy(a, b)) continue;
    sampled++;
    if (there === costs[edge - 1]) ties++;
    if (there > 0) [sum, logSum, positive] = [sum + there, logSum + Math.log(there), positive + 1];
    const back = graph.doubled ? graph.costs.cost(Math.max(a, b) - graph.stops, Math.min(a, b)) : there;
    if (back === Infinity) oneWay++;
    else if (there !== back) skew += Math.abs(there - back) / (Math.abs(there) + Math.abs(back));
  }
  work.spend(count + samples * (graph.costNs + 20));
  return {
    skew: (skew + oneWay) / (sampled || 1),
    oneWay: oneWay / (sampled || 1),
    hubness: surplus / (count || 1),
    ties: ties / (sampled || 1),
    spread: positive > 0 ? Math.log(sum / positive) - logSum / positive : 0,
  };
}
