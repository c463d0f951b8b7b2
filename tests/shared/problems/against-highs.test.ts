import loadHighs from "highs";
import { describe, expect, it } from "vitest";
import { setcover } from "../../../shared/problems/setcover/index.ts";
import { Random } from "../../../shared/support/random.ts";
import { graphInput, randomEdges, randomSets, setsInput, solve, times, WEIGHTS } from "./subset-cases.ts";

const highs = await loadHighs();

function optimum(sense, costs, rows, whole = true) {
  const names = times(costs.length, (at) => `x${at}`);
  const objective = costs.map((cost, at) => `${cost < 0 ? "-" : "+"} ${Math.abs(cost)} x${at}`).join(" ");
  const text = `${sense}\n obj: ${objective}\nSubject To\n${rows.join("\n")}\n${whole ? `Binary\n${names.join(" ")}\n` : ""}End`;
  const result = highs.solve(text, { mip_rel_gap: 0 });
  expect(result.Status).toBe("Optimal");
  return result.ObjectiveValue;
}

function coveringRows(elementCount, sets) {
  return times(
    elementCount,
    (element) => `${sets.flatMap((set, at) => (set.includes(element) ? `x${at}` : [])).join(" + ")} >= 1`,
  );
}

it.each(["equal", "whole"])("prices elements to the value of the relaxation, with %s costs", (kind) => {
  const random = new Random(0);
  const sets = randomSets(random, 80, 200, 12).filter((set) => set.length > 0);
  const costs = sets.map(() => WEIGHTS[kind](random));
  const value = optimum("Minimize", costs, coveringRows(80, sets), false);
  const without = setcover.stages.filter((name) => name !== "linear-relaxation");
  // Large costs keep the bound from being rounded up to a whole number.
  const bound =
    solve(
      "setcover",
      setsInput(
        80,
        sets,
        costs.map((cost, set) => 1e9 * cost + set),
      ),
      { without, budgetMs: 80 },
    ).bound / 1e9;
  expect(bound).toBeLessThanOrEqual(value + 1e-4);
  expect(bound).toBeGreaterThan(0.995 * value);
});

/** Instances too large for brute force, on which the reductions leave a kernel. */
const CASES = {
  mvc(random, weight) {
    const edges = randomEdges(random, 55, random.between(100, 170));
    const weights = times(55, weight);
    const rows = edges.map(([source, target]) => `x${source} + x${target} >= 1`);
    return [graphInput(55, edges, weights), optimum("Minimize", weights, rows)];
  },
  maxcut(random, weight) {
    const edges = randomEdges(random, 26, 58).map((ends) => [...ends, weight() * (random.below(3) ? 1 : -1)]);
    const rows = edges.flatMap(([source, target, gain], at) => {
      const [u, v, cut] = [source, target, 26 + at].map((index) => `x${index}`);
      return gain > 0
        ? [`${cut} - ${u} - ${v} <= 0`, `${cut} + ${u} + ${v} <= 2`]
        : [`${cut} - ${u} + ${v} >= 0`, `${cut} + ${u} - ${v} >= 0`];
    });
    return [
      graphInput(26, edges),
      optimum("Maximize", [...times(26, () => 0), ...edges.map((edge) => edge[2])], rows),
    ];
  },
  setcover(random, weight) {
    const sets = randomSets(random, 40, 50, 8);
    const costs = times(50, weight);
    const rows = coveringRows(40, sets);
    return [setsInput(40, sets, costs), optimum("Minimize", costs, rows)];
  },
};

describe.each(Object.keys(CASES))("%s", (name) => {
  it.each(["equal", "few", "cents", "real"])("proves the optimum of highs, with %s weights", (kind) => {
    for (let seed = 0; seed < 2; seed++) {
      const random = new Random(seed);
      const [input, best] = CASES[name](random, () => WEIGHTS[kind](random));
      const answer = solve(name, input, { budgetMs: 200 });
      expect(answer.objective).toBeCloseTo(best, 5);
      expect(answer.optimal).toBe(true);
      const { bound } = solve(name, input, { budgetMs: 0 });
      expect(name === "maxcut" ? best - bound : bound - best).toBeLessThan(1e-5);
    }
  });
});
