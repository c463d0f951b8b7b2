import { expect, it } from "vitest";
import { setcover } from "../../../../shared/problems/setcover/index.ts";
import { greedySetCover } from "../../../../shared/problems/setcover/search/greedy.ts";
import { PartialCover } from "../../../../shared/problems/setcover/search/partial-cover.ts";
import { readInstance } from "../../../../shared/solve/request.ts";
import { Random } from "../../../../shared/support/random.ts";
import { Work } from "../../../../shared/support/work.ts";
import { forSeeds, randomSets, setsInput, solve, subsets, times } from "../subset-cases.ts";

/** Solves with only these stages. */
function solveBy(stages, input, options) {
  return solve("setcover", input, {
    without: setcover.stages.filter((name) => !stages.includes(name)),
    ...options,
  });
}

function draw(random, elementCount, setCount) {
  const sets = randomSets(random, elementCount, setCount, 6);
  const dearest = random.pick([1, 4, 30]);
  const input = setsInput(
    elementCount,
    sets,
    times(setCount, () => random.between(1, dearest)),
  );
  return {
    sets,
    input,
    instance: setcover.build(input),
    weigh: (chosen) => setcover.check(input, chosen).objective,
  };
}

it("says that no cover exists when an element is in no set", () => {
  expect(() => solve("setcover", setsInput(3, [[0, 2]], [1]))).toThrow(
    expect.objectContaining({ kind: "unsolved", message: expect.stringContaining("nothing covers e1.") }),
  );
});

it("starts from the least cost for each new element", () => {
  const instance = setcover.build(
    setsInput(
      4,
      [
        [0, 1, 2, 3],
        [0, 1, 1],
        [1, 2],
        [2, 3],
      ],
      [9, 2, 3, 5],
    ),
  );
  expect([...greedySetCover(instance, new Work(1))]).toEqual([1, 3]);
});

it("finds and proves the optimum by branching alone", () => {
  forSeeds(60, (random) => {
    const { input, weigh } = draw(random, 18, 10);
    const objective = Math.min(...[...subsets(10)].map((chosen) => weigh(chosen) ?? Infinity));
    expect(solveBy(["branch-and-bound"], input, { budgetMs: 1000 })).toMatchObject({
      objective,
      optimal: true,
    });
  });
});

it("predicts what each move and each swap changes in the uncovered weight", () => {
  forSeeds(20, (random) => {
    const { sets, instance } = draw(random, 40, 30);
    const weights = new Int32Array(40).map(() => random.between(1, 9));
    const cover = new PartialCover(instance, weights, new Uint8Array(30), new Work(1));
    for (let move = 0; move < 100; move++) {
      const [set, element] = [random.below(30), random.below(40)];
      if (cover.chosen[set]) cover.drop(set);
      else cover.take(set);
      cover.addWeight(element, 2);
      weights[element] += 2;
    }
    const uncoveredAfter = (...flips) => {
      const chosen = sets.filter((_, set) => cover.chosen[set] !== +flips.includes(set));
      return weights.reduce(
        (sum, weight, element) => sum + (chosen.some((set) => set.includes(element)) ? 0 : weight),
        0,
      );
    };
    const changes = times(30, (set) => Math.abs(uncoveredAfter(set) - uncoveredAfter()));
    expect([...cover.scores]).toEqual(changes);
    const added = cover.chosen.indexOf(0);
    const savings = times(30, (set) => {
      const loss = uncoveredAfter(added, set) - uncoveredAfter(added);
      return cover.chosen[set] && loss < changes[set] ? 50 * instance.costs[set] - loss : 0;
    });
    expect(cover.bestSwap(added, 50, -1)).toBe(Math.max(...savings));
  });
});

it.each(["row-weighting", "refinement"])("closes half of the greedy cover's gap by %s alone", (stage) => {
  const input = readInstance("setcover", setcover.generators.crews(new Random(1), 6000));
  const greedy = solveBy([], input).objective;
  const { objective, bound } = solveBy(["linear-relaxation", stage], input, {
    budgetMs: 60,
    parameters: { firstRefinementShare: 1, leastRefinement: 0 },
  });
  expect(objective - bound).toBeLessThan((greedy - bound) / 2);
});

it("finds the perfect dominating set of a torus, which takes one node in five", () => {
  const at = (x, y) => ((x + 25) % 25) + 25 * ((y + 25) % 25);
  const sets = times(25, (y) =>
    times(25, (x) => [at(x, y), at(x + 1, y), at(x - 1, y), at(x, y + 1), at(x, y - 1)]),
  ).flat();
  const input = setsInput(
    625,
    sets,
    times(625, () => 1),
  );
  expect(solve("setcover", input, { budgetMs: 300 })).toMatchObject({ objective: 125, optimal: true });
});

it("proves each of many separate parts, which it could not prove as one", () => {
  const random = new Random(2);
  const parts = times(30, () => randomSets(random, 25, 11, 5));
  const coversAll = (sets, chosen) => new Set([...chosen].flatMap((set) => sets[set])).size === 25;
  const least = (sets) =>
    Math.min(...[...subsets(11)].filter((chosen) => coversAll(sets, chosen)).map(({ length }) => length));
  const sets = random.shuffle(
    parts.flatMap((own, part) => own.map((set) => set.map((element) => 30 * element + part))),
  );
  const input = setsInput(
    750,
    sets,
    sets.map(() => 1),
  );
  const objective = parts.reduce((sum, part) => sum + least(part), 0);
  expect(solve("setcover", input, { budgetMs: 30 })).toMatchObject({ objective, optimal: true });
  expect(solve("setcover", input, { budgetMs: 30, parameters: { leastPartMs: 100 } }).optimal).toBe(false);
});

it("is exact with whole costs that add up to nearly 2^53", () => {
  forSeeds(60, (random) => {
    const sets = randomSets(random, 14, 9, 4);
    const costs = times(9, () => random.between(1, 3) + random.pick([0, 0, 1e15]));
    const covers = [...subsets(9)].filter(
      (chosen) => new Set([...chosen].flatMap((set) => sets[set])).size === 14,
    );
    const totals = covers.map((chosen) => [...chosen].reduce((sum, set) => sum + BigInt(costs[set]), 0n));
    const objective = Math.min(...totals.map(Number));
    expect(solve("setcover", setsInput(14, sets, costs), { budgetMs: 50 })).toMatchObject({
      objective,
      optimal: true,
    });
  });
});

it("says so when its own cover replaces the caller's start, and only then", () => {
  const { input } = draw(new Random(3), 300, 400);
  const initial = Int32Array.from(times(400, (set) => set));
  expect(solveBy(["linear-relaxation", "guided-greedy"], input, { initial, budgetMs: 5 }).startedFrom).toBe(
    "classical",
  );
  expect(solveBy(["row-weighting"], input, { initial, budgetMs: 5 }).startedFrom).toBe("initial");
});

it.each(Object.keys(setcover.generators))("covers %s with any values in the parameters' ranges", (name) => {
  const random = new Random(1);
  const input = readInstance("setcover", setcover.generators[name](random, 150));
  const usual = solve("setcover", input, { budgetMs: 5 });
  for (let trial = 0; trial < 3; trial++) {
    const entries = Object.entries(setcover.parameters).map(
      ([
        key,
        {
          range: [least, most],
        },
      ]) => [key, random.pick([least, most, least + (most - least) * random.float()])],
    );
    const { objective, bound, usedMs } = solve("setcover", input, {
      budgetMs: 5,
      parameters: Object.fromEntries(entries),
    });
    expect(bound).toBeLessThanOrEqual(usual.objective);
    expect(objective).toBeGreaterThanOrEqual(usual.bound);
    expect(usedMs).toBeLessThan(7);
  }
});

it("is not misled by a prohibitive cost among tiny ones", () => {
  const sets = [
    [0, 1],
    [1, 2],
    [2, 0],
    [0, 1, 2],
  ];
  const answer = solve("setcover", setsInput(3, sets, [Math.PI * 1e-10, Math.E * 1e-10, 4e-10, 1e30]));
  expect(answer).toMatchObject({ solution: Int32Array.of(0, 1), optimal: true });
});
