import type { Work } from "../../../support/work.ts";
import { totalOf } from "../../common/subsets.ts";
import type { Schedule, Stage } from "../../stage.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { nemhauserTrotter } from "./nemhauser-trotter.ts";
import { CoverReducer } from "./reducer.ts";
import { reduceLocally } from "./rules.ts";
import { Structor } from "./struction.ts";
import { UnconfinedTest } from "./unconfined.ts";

const STAGES: Stage<CoverReducer, CoverParameters>[] = [
  {
    name: "local-reductions",
    run: (reducer, parameters, work) =>
      reducer.addRule((node) => reduceLocally(reducer, node, parameters), work),
  },
  {
    name: "unconfined",
    run(reducer, parameters, work) {
      const test = new UnconfinedTest(reducer, parameters);
      reducer.addRule((node) => test.isUnconfined(node) && reducer.take(node), work);
    },
  },
  {
    name: "struction",
    run(reducer, parameters, work) {
      const structor = new Structor(reducer, parameters);
      reducer.addRule((node) => structor.apply(node), work);
      if (reducer.graph.nodeCount < reducer.weights.length) reducer.repeatRules(parameters, work);
    },
  },
  {
    name: "nemhauser-trotter",
    run: (reducer, parameters, work) =>
      reducer.repeatRules(parameters, work, () => {
        const { graph, weights, nodes } = reducer.kernel(work);
        const settled = nemhauserTrotter(graph, weights, work);
        if (!settled) return;
        for (const node of settled) reducer.take(nodes[node]);
        // The relaxation puts each node that still has an edge at one half.
        const halved = nodes.filter(
          (node) => !reducer.graph.removed[node] && reducer.graph.degrees[node] > 0,
        );
        const bound = reducer.offset + Math.ceil(totalOf(halved, reducer.weights) / 2);
        reducer.relaxed = Math.max(reducer.relaxed, bound);
      }),
  },
  {
    // In a mesh, structions that add edges set off further reductions. Elsewhere they only slow the search.
    name: "increasing-struction",
    run(reducer, parameters, work) {
      if (reducer.deferred.length === 0) return;
      const before = reducer.kernel(work);
      reducer.increasing = true;
      for (const centre of reducer.deferred) reducer.graph.touch(centre);
      reducer.examineTouched(work);
      const entries = reducer.kernel(work).graph.targets.length;
      if (entries > parameters.increasingRemainder * before.graph.targets.length) reducer.snapshot = before;
      else reducer.repeatRules(parameters, work);
    },
  },
];

/** The cheapest go first, and each may take all that is left of the reductions' share. */
export const REDUCTIONS: Schedule<CoverReducer, CoverParameters> = STAGES.map((stage) => ({
  stage,
  share: () => 1,
}));

/** For the subproblems inside a stage, whose work is that stage's. */
export function reduceFully(part: CoverGraph, tuned: CoverParameters, work: Work): CoverReducer {
  const reducer = new CoverReducer(part, work);
  for (const stage of STAGES) if (!reducer.closed && !work.exhausted) stage.run(reducer, tuned, work);
  return reducer;
}
