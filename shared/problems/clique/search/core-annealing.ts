/**
 * A heavy node with few neighbours traps a local search, though the best clique is often of many light ones
 * in a dense core. So cores of several sizes are annealed, and the work goes to those that do best, by
 * sequential halving: Karnin, Koren and Somekh, "Almost Optimal Exploration in Multi-Armed Bandits", 2013.
 */
import type { Work } from "../../../support/work.ts";
import { fromFlags, toFlags, totalOf } from "../../common/subsets.ts";
import type { CoverParameters } from "../../mvc/parameters.ts";
import { anneal, denseCooling, temperatureUnit } from "../../mvc/search/annealer.ts";
import { greedyCover } from "../../mvc/search/greedy.ts";
import { complementOf, largestComplement } from "../complement.ts";
import type { CliqueSearch, CliqueStage } from "./state.ts";

export const coreAnnealing: CliqueStage = {
  name: "core-annealing",
  run(search, tuned, work) {
    const affordable = Math.sqrt(work.remainingMs / tuned.coreMsPerPair);
    const largest = Math.min(
      search.coreSize,
      largestComplement(2 * search.earlier.targets.length),
      affordable,
    );
    let cores = Array.from({ length: tuned.coreCount }, (_, at) => ({
      size: Math.ceil(largest / tuned.coreRatio ** at),
      weight: 0,
    }));
    for (let rounds = Math.ceil(Math.log2(cores.length)) + 1; rounds > 0; rounds--) {
      const round = work.share(1 / rounds);
      cores.forEach((core, at) => {
        if (round.exhausted || search.closed) return;
        const weight = annealCore(search, core.size, tuned, round.share(1 / (cores.length - at)));
        core.weight = Math.max(core.weight, weight);
      });
      cores.sort((first, second) => second.weight - first.weight || second.size - first.size);
      cores = cores.slice(0, Math.ceil(cores.length / 2));
    }
  },
};

/** Returns the weight of the best clique that it finds among the first `size` nodes. */
function annealCore(search: CliqueSearch, size: number, tuned: CoverParameters, work: Work): number {
  const graph = complementOf(search.earlier, work, size);
  const core = { graph, weights: search.weights.subarray(0, size), forced: new Int32Array(0) };
  const cover = toFlags(greedyCover(core, work), size);
  anneal(core, cover, denseCooling(temperatureUnit(core, cover), tuned), work, search.random);
  const clique = fromFlags(cover, 0);
  search.offer(clique);
  return totalOf(clique, search.weights);
}
