import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags } from "../common/subsets.ts";
import type { Solution, Solver } from "../problem.ts";
import { greedyCut } from "./greedy.ts";
import type { CutInstance } from "./instance.ts";

export function cutSolver(instance: CutInstance, _work: Work, random: Random): Solver<CutInstance> {
  return {
    kernel: instance,
    construct: (work) => greedyCut(instance, work),
    bound: () => instance.graph.weights.reduce((sum, weight) => sum + Math.max(0, weight), 0) / 2,
    search: (start, work) => ({ solution: anneal(instance, start, work, random), proven: false }),
    lift: (solution) => solution,
    project: (solution) => solution,
  };
}

function anneal({ graph }: CutInstance, start: Solution, work: Work, random: Random): Solution {
  const { offsets, targets, weights } = graph;
  const size = rowCount(graph);
  const spins = new Int8Array(size).fill(-1);
  for (const node of start) spins[node] = 1;
  const fields = new Float64Array(size);
  let squares = 0;
  for (let node = 0; node < size; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      fields[node] += weights[entry] * spins[targets[entry]];
      squares += weights[entry] ** 2;
    }
  }
  const unit = Math.sqrt(squares / size);
  const best = spins.slice();
  const budget = work.remainingMs;
  let lead = 0;
  while (!work.exhausted && unit > 0) {
    const temperature = unit * (0.03 + 0.5 * (((4 * work.remainingMs) / budget) % 1));
    let touched = 0;
    for (let node = 0; node < size; node++) {
      const gain = spins[node] * fields[node];
      if (gain < -12 * temperature || (gain < 0 && random.float() > Math.exp(gain / temperature))) continue;
      lead += gain;
      spins[node] = -spins[node];
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        fields[targets[entry]] += 2 * spins[node] * weights[entry];
      }
      touched += offsets[node + 1] - offsets[node];
    }
    if (lead > 1e-9 * unit) {
      best.set(spins);
      lead = 0;
    }
    work.spend(50 + size * 15 + touched * 3);
  }
  return fromFlags(best);
}
