import { expect, it } from "vitest";
import { fromFlags } from "../../../../shared/problems/common/subsets.ts";
import { defaultsOf } from "../../../../shared/problems/parameters.ts";
import { setcover } from "../../../../shared/problems/setcover/index.ts";
import { greedySetCover } from "../../../../shared/problems/setcover/search/greedy.ts";
import { RowWeighting } from "../../../../shared/problems/setcover/search/row-weighting.ts";
import { Random } from "../../../../shared/support/random.ts";
import { Work } from "../../../../shared/support/work.ts";
import { forSeeds, randomSets, setsInput, solve, subsets, times } from "../subset-cases.ts";

const PARAMETERS = defaultsOf(setcover.parameters);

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
  const prices = new Float64Array(elementCount).map(() => (random.float() * dearest) / 3);
  return {
    sets,
    input,
    prices,
    instance: setcover.build(input),
    weigh: (chosen) => setcover.check(input, chosen).objective,
  };
}

it("says that no cover exists when an element is in no set", () => {
  expect(() => solve("setcover", setsInput(3, [[0, 2]], [1]))).toThrow(
    expect.objectContaining({ kind: "unsolved", message: expect.stringContaining("e1 is in no set") }),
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

it("predicts each row weighting move's change exactly", () => {
  forSeeds(20, (random) => {
    const { sets, instance, prices, weigh } = draw(random, 40, 30);
    const best = new Uint8Array(30).fill(1);
    const search = new RowWeighting(instance, best, prices, PARAMETERS, new Work(random.float() / 2), random);
    search.run(0);
    const { cover } = search;
    const uncoveredWeight = (chosen) =>
      cover.weights.reduce(
        (sum, penalty, element) =>
          sum + (sets.some((set, at) => chosen[at] && set.includes(element)) ? 0 : penalty),
        0,
      );
    const flipped = (set) => cover.chosen.with(set, 1 - cover.chosen[set]);
    const changes = times(30, (set) =>
      Math.abs(uncoveredWeight(flipped(set)) - uncoveredWeight(cover.chosen)),
    );
    expect([...cover.scores]).toEqual(changes);
    expect(weigh(fromFlags(best))).toBe(search.best);
  });
});

it("anneals a large instance to a cover well below the greedy one", () => {
  const { input } = draw(new Random(1), 2000, 3000);
  const greedy = solveBy([], input).objective;
  const { objective: annealed, bound } = solveBy(["linear-relaxation", "annealing"], input, { budgetMs: 40 });
  expect(annealed).toBeGreaterThanOrEqual(bound);
  expect(annealed - bound).toBeLessThan((greedy - bound) / 2);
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
