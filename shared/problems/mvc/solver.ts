import { transpose } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import type { SetCoverInstance } from "../setcover/instance.ts";
import { searchSetCover } from "../setcover/solver.ts";
import { greedyCover } from "./greedy.ts";
import type { CoverInstance } from "./instance.ts";

export function coverSolver(instance: CoverInstance, _work: Work, random: Random): Solver<CoverInstance> {
  return {
    kernel: instance,
    construct: (work) => greedyCover(instance, work),
    bound: () => null,
    search: (start, work) => ({
      solution: searchSetCover(asSets(instance), start, work, random),
      proven: false,
    }),
    lift: (solution) => solution.toSorted(),
    project: (solution) => solution,
  };
}

function asSets({ graph, weights, forced }: CoverInstance): SetCoverInstance {
  const ends = [...forced];
  const offsets = Array.from({ length: ends.length + 1 }, (_, row) => row);
  for (let node = 0; node < weights.length; node++) {
    for (const other of graph.targets.subarray(graph.offsets[node], graph.offsets[node + 1])) {
      if (other > node) offsets.push(ends.push(node, other));
    }
  }
  const holders = { offsets: Int32Array.from(offsets), targets: Int32Array.from(ends) };
  return { holders, members: transpose(holders, weights.length), costs: weights };
}
