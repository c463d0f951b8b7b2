/**
 * The refining procedure of Caprara, Fischetti and Toth (CFT), "A heuristic method for the set covering
 * problem", 1999, which is a large neighbourhood search: keep most of the best cover, and solve the rest
 * again. We free a random connected region, solve it by diving, and accept an equal cost too.
 */
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { fromFlags, toFlags } from "../../common/subsets.ts";
import type { Solution } from "../../problem.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { CoverStage } from "../state.ts";
import { narrow, rootOf } from "../subproblem.ts";
import { coreOf } from "./core.ts";
import { dive } from "./diving.ts";
import { withoutRedundant } from "./greedy.ts";

/** A region stops growing after this many tries for each set that it should have. */
const TRIES_PER_SET = 20;

export const refinement: CoverStage = {
  name: "refinement",
  run(state, parameters, work) {
    const { refinementWidth, leastRegion, regionGrowth } = parameters;
    const { instance, iterate, best, lift } = coreOf(state, parameters, refinementWidth, work);
    const root = rootOf(instance, iterate);
    let cover = fromFlags(best);
    /** Whether a dive completes `kept` for `most` or less in all. */
    const completes = (kept: Solution, most: number): boolean => {
      const rest = narrow(root, root, toFlags(kept, best.length), work);
      const found = dive({ ...rest, taken: [] }, most, state, parameters, work);
      if (!found) return false;
      cover = withoutRedundant(instance, Int32Array.from([...kept, ...found]), work);
      state.offer(lift(cover));
      return true;
    };
    if (completes(new Int32Array(0), state.cost - 1)) state.replacedStart = true;
    for (let size = leastRegion; !work.exhausted && !state.closed; ) {
      const kept = outsideRegion(instance, cover, size, iterate.amounts, work, state.random);
      size *= completes(kept, state.cost) ? regionGrowth : 1 / regionGrowth;
      size = Math.min(cover.length, Math.max(leastRegion, size));
    }
  },
};

/** Frees `size` sets of the cover that are linked by sets of the fractional solution, and returns the others. */
function outsideRegion(
  { columns, rows, costs }: SetCoverInstance,
  cover: Solution,
  size: number,
  amounts: Float64Array,
  work: Work,
  random: Random,
): Solution {
  const kept = toFlags(cover, costs.length);
  const elementOf = (set: number): number =>
    columns.targets[random.between(columns.offsets[set], columns.offsets[set + 1] - 1)];
  const freed = [random.pick(cover)];
  kept[freed[0]] = 0;
  let entries = 0;
  for (let tries = 0; tries < TRIES_PER_SET * size && freed.length < size; tries++) {
    const from = elementOf(random.pick(freed));
    let link = rows.targets[rows.offsets[from]];
    let total = 0;
    for (let entry = rows.offsets[from]; entry < rows.offsets[from + 1]; entry++) {
      const amount = amounts[rows.targets[entry]];
      total += amount;
      if (amount > 0 && random.float() * total < amount) link = rows.targets[entry];
    }
    const to = elementOf(link);
    for (let entry = rows.offsets[to]; entry < rows.offsets[to + 1]; entry++) {
      if (!kept[rows.targets[entry]]) continue;
      kept[rows.targets[entry]] = 0;
      freed.push(rows.targets[entry]);
    }
    entries += 30 + 2 * (rows.offsets[to + 1] - rows.offsets[to]);
  }
  work.spend(2000 + 20 * cover.length + 2 * entries);
  return cover.filter((set) => kept[set]);
}
