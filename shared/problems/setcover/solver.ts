import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { totalOf } from "../common/subsets.ts";
import type { Solution, Solver } from "../problem.ts";
import { greedySetCover } from "./greedy.ts";
import type { SetCoverInstance } from "./instance.ts";

export function setCoverSolver(
  instance: SetCoverInstance,
  _: Work,
  random: Random,
): Solver<SetCoverInstance> {
  return {
    kernel: instance,
    construct: (work) => greedySetCover(instance, work),
    bound: () => null,
    search: (start, work) => ({ solution: searchSetCover(instance, start, work, random), proven: false }),
    lift: (solution) => solution.toSorted(),
    project: (solution) => solution,
  };
}

/** Row weighting: stays below the best cost, and makes elements dearer while they are uncovered. */
export function searchSetCover(
  instance: SetCoverInstance,
  start: Solution,
  work: Work,
  random: Random,
): Solution {
  const { members, holders, costs } = instance;
  const rows = rowCount(holders);
  const weights = new Float64Array(rows).fill(1);
  const counts = new Int32Array(rows);
  const owners = new Int32Array(rows);
  const scores = costs.map((_, set) => members.offsets[set + 1] - members.offsets[set]);
  const stamps = new Float64Array(costs.length).fill(-9);
  const open = Array.from({ length: rows }, (_, row) => row);
  const places = Int32Array.from(open);
  const chosen: number[] = [];
  let [cost, step, spent] = [0, 0, 0];
  const spread = (row: number, amount: number): void => {
    for (let at = holders.offsets[row]; at < holders.offsets[row + 1]; at++)
      scores[holders.targets[at]] += amount;
    spent += 10 + 2 * (holders.offsets[row + 1] - holders.offsets[row]);
  };
  const flip = (set: number, sign: number): void => {
    const score = scores[set];
    for (let at = members.offsets[set]; at < members.offsets[set + 1]; at++) {
      const row = members.targets[at];
      if (sign < 0) owners[row] ^= set;
      const others = sign > 0 ? counts[row]++ : --counts[row];
      if (others === 1) scores[owners[row]] -= sign * weights[row];
      if (sign > 0) owners[row] ^= set;
      spent += 6;
      if (others > 0) continue;
      spread(row, -sign * weights[row]);
      if (sign < 0) places[row] = open.push(row) - 1;
      else {
        places[open[open.length - 1]] = places[row];
        open[places[row]] = open[open.length - 1];
        open.pop();
      }
    }
    scores[set] = score;
    stamps[set] = step;
    cost += sign * costs[set];
    if (sign > 0) chosen.push(set);
    else chosen.splice(chosen.indexOf(set), 1);
  };
  for (const set of start) flip(set, 1);
  let best = start;
  let bestCost = totalOf(start, costs);
  for (step = 1; !work.exhausted && bestCost > 0; step++) {
    let added = -1;
    if (open.length > 0) {
      const row = random.pick(open);
      let top = -Infinity;
      for (let at = holders.offsets[row]; at < holders.offsets[row + 1]; at++) {
        const set = holders.targets[at];
        const value = stamps[set] >= step - 1 ? -1 : scores[set] / costs[set];
        if (value > top || (value === top && stamps[set] < stamps[added])) [added, top] = [set, value];
      }
      flip(added, 1);
    }
    while (chosen.length > 0 && (open.length === 0 || cost >= bestCost * (1 - 1e-9))) {
      if (open.length === 0 && cost < bestCost * (1 - 1e-9)) {
        best = Int32Array.from(chosen);
        cost = totalOf(best, costs);
        bestCost = cost;
      }
      let dropped = chosen[0];
      let least = Infinity;
      for (const set of chosen) {
        const value = set === added ? Infinity : scores[set] / costs[set];
        if (value < least || (value === least && stamps[set] < stamps[dropped]))
          [dropped, least] = [set, value];
      }
      spent += 3 * chosen.length;
      flip(dropped, -1);
    }
    for (const row of open) {
      weights[row]++;
      spread(row, 1);
    }
    work.spend(spent + 50);
    spent = 0;
  }
  return best;
}
