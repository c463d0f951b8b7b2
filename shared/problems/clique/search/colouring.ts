import type { CliqueStage } from "./state.ts";

/** First-fit colouring of the core. A clique holds at most one node of each colour. */
export const colouring: CliqueStage = {
  name: "colouring",
  run(search, _tuned, work) {
    const { earlier, weights, coreSize } = search;
    const colours = new Int32Array(coreSize);
    const barredFor = new Int32Array(coreSize).fill(-1);
    const heaviest = new Float64Array(coreSize);
    for (let node = 0; node < coreSize; node++) {
      for (let entry = earlier.offsets[node]; entry < earlier.offsets[node + 1]; entry++) {
        barredFor[colours[earlier.targets[entry]]] = node;
      }
      while (barredFor[colours[node]] === node) colours[node]++;
      heaviest[colours[node]] = Math.max(heaviest[colours[node]], weights[node]);
    }
    const bound = heaviest.reduce((sum, weight) => sum + weight, 0);
    search.coreBound = Math.min(search.coreBound, bound);
    work.spend(1000 + 30 * coreSize + 3 * earlier.offsets[coreSize]);
  },
};
