import type { Work } from "../../../support/work.ts";
import { totalOf } from "../../common/subsets.ts";
import type { Schedule, Stage } from "../../stage.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { shapeOf } from "../shape.ts";
import { nemhauserTrotter } from "./nemhauser-trotter.ts";
import { CoverReducer } from "./reducer.ts";
import { reduceLocally } from "./rules.ts";
import { Structor } from "./struction.ts";
import { UnconfinedTest } from "./unconfined.ts";

type Reduction = Stage<CoverReducer, CoverParameters>;

const localReductions: Reduction = {
  name: "local-reductions",
  run: (reducer, tuned, work) => reducer.addRule((node) => reduceLocally(reducer, node, tuned), work),
};

const unconfined: Reduction = {
  name: "unconfined",
  run(reducer, tuned, work) {
    const test = new UnconfinedTest(reducer, tuned);
    reducer.addRule((node) => test.isUnconfined(node) && reducer.take(node), work);
  },
};

const struction: Reduction = {
  name: "struction",
  run(reducer, tuned, work) {
    const structor = new Structor(reducer, tuned);
    reducer.addRule((node) => structor.apply(node), work);
    if (reducer.graph.nodeCount < reducer.weights.length) reducer.repeatRules(tuned, work);
  },
};

const relaxation: Reduction = {
  name: "nemhauser-trotter",
  run: (reducer, tuned, work) =>
    reducer.repeatRules(tuned, work, () => {
      const { graph, weights, nodes } = reducer.kernel(work);
      const settled = nemhauserTrotter(graph, weights, work);
      if (!settled) return;
      for (const node of settled) reducer.take(nodes[node]);
      // The relaxation puts each node that still has an edge at one half.
      const halved = nodes.filter((node) => !reducer.graph.removed[node] && reducer.graph.degrees[node] > 0);
      const bound = reducer.offset + Math.ceil(totalOf(halved, reducer.weights) / 2);
      reducer.relaxed = Math.max(reducer.relaxed, bound);
    }),
};

const increasingStruction: Reduction = {
  // In a mesh, structions that add edges set off further reductions. Elsewhere they only slow the search.
  name: "increasing-struction",
  run(reducer, tuned, work) {
    if (reducer.deferred.length === 0) return;
    const before = reducer.kernel(work);
    reducer.increasing = true;
    for (const centre of reducer.deferred) reducer.graph.touch(centre);
    reducer.examineTouched(work);
    const entries = reducer.kernel(work).graph.targets.length;
    if (entries > tuned.increasingRemainder * before.graph.targets.length) reducer.snapshot = before;
    else reducer.repeatRules(tuned, work);
  },
};

/** The cheapest go first, and each may take all that is left of the reductions' share. */
export const REDUCTIONS: Schedule<CoverReducer, CoverParameters> = [
  { stage: localReductions, share: () => 1 },
  { stage: unconfined, share: () => 1 },
  { stage: struction, share: () => 1 },
  {
    stage: relaxation,
    // Where triangles abound, the relaxation is one half everywhere.
    share: (tuned, reducer, work) => +(shapeOf(reducer.kernel(work), work).clustering < tuned.treeLike),
  },
  { stage: increasingStruction, share: () => 1 },
];

/** For the subproblems inside a stage, whose work is that stage's. */
export function reduceFully(part: CoverGraph, tuned: CoverParameters, work: Work): CoverReducer {
  const reducer = new CoverReducer(part, work);
  for (const { stage } of REDUCTIONS) if (!reducer.closed && !work.exhausted) stage.run(reducer, tuned, work);
  return reducer;
}
