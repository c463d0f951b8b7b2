/**
 * Roof duality: Hammer, Hansen and Simeone, "Roof duality, complementation and persistency in quadratic 0-1
 * optimization", 1984, by a maximum flow as in Boros and Hammer, "Pseudo-Boolean optimization", 2002 (QPBO).
 * The hub's edges serve as the linear terms. Ours finds weak persistencies in one pass, so it may miss some.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { DoubleCoverFlow } from "../../common/double-cover-flow.ts";
import type { Stage } from "../../stage.ts";
import { findHub } from "../features.ts";
import type { CutParameters } from "../parameters.ts";
import { sumOverEdges } from "../value.ts";
import type { CutReducer } from "./reducer.ts";

/** Bounds the cut, and ties to the hub each node whose side the flow decides. A submodular instance vanishes. */
export const roofDuality: Stage<CutReducer, CutParameters> = {
  name: "roof-duality",
  // A residual may be twice its edge's weight, and has to stay exact.
  applies: (reducer) => reducer.fitsFlow && reducer.totalWeight <= 2 ** 52,
  run(reducer, _, work) {
    reducer.graph.work = work;
    const { graph, nodes } = reducer.graph.compact();
    const { hub } = findHub(graph, work);
    const flow = networkOf(graph, hub, work);
    const supply = unmetDemand(flow);
    const isMaximum = flow.maximise(work);
    const positive = sumOverEdges(graph, (weight) => Math.max(0, weight));
    // The flow passes each frustrated cycle through the hub twice, once in each direction.
    reducer.tighten(positive - (supply - unmetDemand(flow)) / 2);
    if (!isMaximum) return;
    const withHub = persistencies(graph, flow, hub, work);
    for (let node = 0; node < nodes.length; node++) {
      if (node === hub || withHub[2 * node] === withHub[2 * node + 1]) continue;
      reducer.contract(nodes[node], nodes[hub], withHub[2 * node + 1] === 1);
    }
  },
};

/** A node's even copy stands for the hub's side, and its odd copy for the other. Arcs are implications. */
function networkOf(graph: WeightedAdjacency, hub: number, work: Work): DoubleCoverFlow {
  const { offsets, targets, weights } = graph;
  const crossing = new Uint8Array(weights.length);
  const flow = new DoubleCoverFlow(graph, crossing);
  for (let node = 0; node < rowCount(graph); node++) {
    if (node === hub) continue;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (targets[entry] === hub) {
        flow.excesses[2 * node] = -weights[entry];
        flow.excesses[2 * node + 1] = weights[entry];
      } else {
        crossing[entry] = +(weights[entry] > 0);
        flow.residuals[2 * entry] = flow.residuals[2 * entry + 1] = Math.abs(weights[entry]);
      }
    }
  }
  work.spend(30 * offsets.length + 10 * weights.length);
  return flow;
}

function unmetDemand({ excesses }: DoubleCoverFlow): number {
  return excesses.reduce((sum, excess) => sum + Math.max(0, -excess), 0);
}

/** Flags the copies that hold together in some maximum cut. A node with both or neither flagged stays open. */
function persistencies(
  { offsets }: WeightedAdjacency,
  flow: DoubleCoverFlow,
  hub: number,
  work: Work,
): Uint8Array {
  const holds = new Uint8Array(flow.excesses.length).map((_, copy) => +flow.reachesDemand(copy ^ 1));
  const failed = new Uint8Array(holds.length);
  work.spend(20 * holds.length);
  for (let root = 0; root < holds.length; root++) {
    if (root >> 1 === hub || holds[root] || holds[root ^ 1] || failed[root]) continue;
    // The rest are ties. One may be broken at will, if all that it implies is free of contradiction.
    const implied = [root];
    holds[root] = 1;
    let isConsistent = true;
    for (let at = 0; at < implied.length && isConsistent; at++) {
      const copy = implied[at];
      for (let entry = offsets[copy >> 1]; entry < offsets[(copy >> 1) + 1] && isConsistent; entry++) {
        const head = flow.head(copy, entry);
        if (holds[head] || flow.residuals[2 * entry + (copy & 1)] === 0) continue;
        isConsistent = !holds[head ^ 1] && !failed[head];
        holds[head] = 1;
        implied.push(head);
      }
      work.spend(30 + 3 * (offsets[(copy >> 1) + 1] - offsets[copy >> 1]));
    }
    if (isConsistent) continue;
    for (const copy of implied) {
      holds[copy] = 0;
      failed[copy] = 1;
    }
  }
  return holds;
}
