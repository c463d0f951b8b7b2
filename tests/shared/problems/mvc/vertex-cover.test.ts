import Delaunator from "delaunator";
import { describe, expect, it } from "vitest";
import { sequence } from "../../../../shared/graph/adjacency.ts";
import { flaggedTotal, fromFlags, toFlags } from "../../../../shared/problems/common/subsets.ts";
import { lpBound } from "../../../../shared/problems/mvc/bound/cutting-planes.ts";
import { mvc } from "../../../../shared/problems/mvc/index.ts";
import { COVER_PARAMETERS } from "../../../../shared/problems/mvc/parameters.ts";
import { liftCover, projectCover } from "../../../../shared/problems/mvc/reduce/kernel.ts";
import { CoverReducer } from "../../../../shared/problems/mvc/reduce/reducer.ts";
import { REDUCTIONS } from "../../../../shared/problems/mvc/reduce/schedule.ts";
import { CoverAnnealer } from "../../../../shared/problems/mvc/search/annealer.ts";
import { solveExactly } from "../../../../shared/problems/mvc/search/branch-and-bound.ts";
import { branchAndReduce } from "../../../../shared/problems/mvc/search/branch-and-reduce.ts";
import { dynamicLocalSearch } from "../../../../shared/problems/mvc/search/dynamic-local-search.ts";
import { greedyCover } from "../../../../shared/problems/mvc/search/greedy.ts";
import { mergeCovers } from "../../../../shared/problems/mvc/search/merge.ts";
import { NuMvc } from "../../../../shared/problems/mvc/search/numvc.ts";
import { CoverSearch } from "../../../../shared/problems/mvc/search/state.ts";
import { defaultsOf } from "../../../../shared/problems/parameters.ts";
import { StageRunner } from "../../../../shared/solve/stages.ts";
import { Random } from "../../../../shared/support/random.ts";
import { Work } from "../../../../shared/support/work.ts";
import { forSeeds, graphInput, randomEdges, solve, subsets, times, WEIGHTS } from "../subset-cases.ts";

/** With ascending rows, as the searches need them. */
function draw(random, size, edges, weight = random.pick([WEIGHTS.equal, WEIGHTS.few, WEIGHTS.whole])) {
  const input = graphInput(
    size,
    Array.isArray(edges) ? edges : randomEdges(random, size, edges),
    times(size, () => weight(random)),
  );
  const part = mvc.build(input);
  for (let node = 0; node < size; node++) neighbours(part, node).sort();
  return { part, weigh: (flags) => mvc.check(input, fromFlags(flags)).objective };
}

/** A triangulation of random points. */
function mesh(random, size) {
  const { triangles } = new Delaunator(times(2 * size, () => random.float()));
  return times(triangles.length, (at) => [triangles[at], triangles[at % 3 === 2 ? at - 2 : at + 1]]);
}

function neighbours({ graph }, node) {
  return graph.targets.subarray(graph.offsets[node], graph.offsets[node + 1]);
}

const TUNED = defaultsOf(COVER_PARAMETERS);

function reduceCover(part, work) {
  const reducer = new CoverReducer(part, work);
  new StageRunner(COVER_PARAMETERS, 0).run(REDUCTIONS, reducer, work);
  return reducer.kernel(work);
}

function runStage(stage, part, best, budgetMs) {
  const work = new Work(budgetMs);
  const component = { ...part, best, lowerBound: 0, cliqueLabels: sequence(best.length) };
  const search = new CoverSearch(component, { value: Number, bound: Number }, work, new Random(0));
  stage.run(search, TUNED, work);
  return search;
}

const everything = (size) => new Uint8Array(size).fill(1);

describe("the checker", () => {
  const input = graphInput(
    3,
    [
      [0, 1],
      [1, 0],
      [2, 2],
    ],
    [2, 3, 0.5],
  );

  it("names an uncovered edge or loop", () => {
    expect(mvc.check(input, Int32Array.of(2)).fault).toContain("from item 0 to item 1");
    expect(mvc.check(input, Int32Array.of(0)).fault).toContain("from item 2 to item 2");
    expect(mvc.check(input, Int32Array.of(2, 0))).toEqual({ objective: 2.5 });
  });
});

describe("the reductions", () => {
  it("keep the optimum, and lift any cover at the weight they promise", () => {
    forSeeds(300, (random) => {
      const size = random.between(10, 45);
      const edges = random.between(size, 3 * size);
      const tangled = [...mesh(random, size), ...randomEdges(random, size, random.below(size / 2))];
      const { part, weigh } = draw(random, size, random.pick([edges, tangled]));
      const direct = everything(size);
      solveExactly(part, direct, new Work(Infinity));
      const reduction = reduceCover(part, new Work(random.pick([0.01, 0.02, Infinity])));
      const cover = everything(reduction.nodes.length);
      const promised = () => reduction.offset + flaggedTotal(cover, reduction.weights);
      expect(weigh(liftCover(reduction, cover, size))).toBeLessThanOrEqual(promised());
      solveExactly(reduction, cover, new Work(Infinity));
      expect(promised()).toBe(weigh(direct));
      expect(weigh(liftCover(reduction, cover, size))).toBe(weigh(direct));
    });
  });

  it("carry a cover back to the kernel as it was, through structions", () => {
    forSeeds(10, (random) => {
      const { part } = draw(random, 300, [...mesh(random, 300), ...randomEdges(random, 300, 200)]);
      const reduction = reduceCover(part, new Work(Infinity));
      const size = reduction.nodes.length;
      expect(size).toBeGreaterThan(0);
      const cover = toFlags(greedyCover({ ...reduction, forced: [] }, new Work(1)), size);
      expect(projectCover(reduction, liftCover(reduction, cover, 300))).toEqual(cover);
    });
  });

  it("solve a mesh", () => {
    expect(solve("mvc", graphInput(600, mesh(new Random(1), 600)), { budgetMs: 30 }).optimal).toBe(true);
  });

  it("solve a large weighted bipartite graph", () => {
    const random = new Random(1);
    const edges = times(8000, () => [2 * random.below(1000), 2 * random.below(1000) + 1]);
    const input = graphInput(
      2000,
      edges,
      times(2000, () => 1 + random.float()),
    );
    expect(solve("mvc", input).optimal).toBe(true);
  });

  it("leave out a free node that covers nothing", () => {
    expect([...solve("mvc", graphInput(3, [[0, 1]], [0, 1, 0])).solution]).toEqual([0]);
  });
});

describe("the bound from cliques and odd cycles", () => {
  it("never passes the optimum, and comes close to it", () => {
    forSeeds(60, (random) => {
      const { part, weigh } = draw(random, 30, random.between(40, 120));
      const best = everything(30);
      solveExactly(part, best, new Work(Infinity));
      const bound = lpBound(part, weigh(best) + 1, TUNED, new Work(5), random);
      expect(bound).toBeLessThanOrEqual(weigh(best));
      expect(bound).toBeGreaterThan(0.85 * weigh(best));
    });
  });

  it("is exact on five-cycles, where halves are not", () => {
    const random = new Random(1);
    const edges = times(50, (node) => [node, node % 5 === 4 ? node - 4 : node + 1]);
    expect(lpBound(draw(random, 50, edges, WEIGHTS.equal).part, 31, TUNED, new Work(5), random)).toBe(30);
  });
});

it("branches and reduces to the optimum, and claims nothing when the work runs out", () => {
  forSeeds(12, (random) => {
    const second = randomEdges(random, 20, 70).map((ends) => ends.map((node) => 85 + node));
    const { part, weigh } = draw(random, 105, [...randomEdges(random, 85, 380), ...second, [0, 85]]);
    const [direct, branched, rushed] = times(3, () => everything(105));
    solveExactly(part, direct, new Work(Infinity));
    expect(runStage(branchAndReduce, part, branched, Infinity).closed).toBe(true);
    expect(weigh(branched)).toBe(weigh(direct));
    expect(runStage(branchAndReduce, part, rushed, 0.3).closed).toBe(false);
    expect(weigh(rushed)).toBeGreaterThanOrEqual(weigh(direct));
  });
});

describe("each move's predicted change is exact", () => {
  it("in edge weighting, also after it forgets", () => {
    forSeeds(20, (random) => {
      const { part, weigh } = draw(random, 30, 90);
      const best = everything(30);
      const search = new NuMvc(part, best, TUNED, random);
      search.run(0, new Work(random.float() * 1.5));
      const losses = times(30, (node) =>
        neighbours(part, node).reduce(
          (loss, other, at) =>
            loss + (search.cover[other] ? 0 : search.penalties[part.graph.offsets[node] + at]),
          0,
        ),
      );
      expect([...search.losses]).toEqual(losses);
      expect(weigh(best)).toBe(search.best);
    });
  });

  it("in annealing", () => {
    forSeeds(20, (random) => {
      const { part, weigh } = draw(random, 30, 90);
      const annealer = new CoverAnnealer(part, everything(30), new Work(1));
      for (let sweep = 0; sweep < 20; sweep++) annealer.sweep(part.weights[0], new Work(1), random);
      for (const node of fromFlags(annealer.cover)) {
        const moved = annealer.cover.slice();
        for (const other of neighbours(part, node)) moved[other] = 1;
        moved[node] = 0;
        expect(annealer.changes[node]).toBe(weigh(moved) - weigh(annealer.cover));
      }
    });
  });
});

it("merges two covers into the best that lies between them", () => {
  forSeeds(30, (random) => {
    const { part, weigh } = draw(random, 10, 16);
    const [first, second] = times(2, () => {
      const shuffled = { ...part, weights: part.weights.map(() => random.float() ** 4) };
      return toFlags(greedyCover(shuffled, new Work(1)), 10);
    });
    const between = [...subsets(10)]
      .map((nodes) => toFlags(nodes, 10))
      .filter((flags) => flags.every((flag, node) => flag === first[node] || flag === second[node]));
    mergeCovers(part, first, second, new Work(Infinity));
    expect(weigh(first)).toBe(Math.min(...between.map((flags) => weigh(flags) ?? Infinity)));
  });
});

it("finds a dense graph's optimum by DLS-MC", () => {
  forSeeds(5, (random) => {
    const { part, weigh } = draw(random, 70, 900, WEIGHTS.equal);
    const [found, exact] = times(2, () => everything(70));
    runStage(dynamicLocalSearch, part, found, 5);
    solveExactly(part, exact, new Work(Infinity));
    expect(weigh(found)).toBe(weigh(exact));
  });
});

it("finds and proves one hidden free choice in each of many cliques", () => {
  const random = new Random(2);
  const [cliques, choices] = [28, 14];
  const names = random.shuffle(times(cliques * choices, (node) => node));
  const edges = [];
  for (let clique = 0; clique < cliques; clique++) {
    for (let first = 0; first < choices; first++) {
      for (let second = 0; second < first; second++)
        edges.push([clique * choices + first, clique * choices + second]);
    }
  }
  for (const [first, second] of randomEdges(random, cliques, 260)) {
    for (let pair = 0; pair < 55; pair++) {
      const barred = random.between(1, choices * choices - 1);
      edges.push([first * choices + (barred % choices), second * choices + Math.floor(barred / choices)]);
    }
  }
  const input = graphInput(
    names.length,
    edges.map((ends) => ends.map((node) => names[node])),
  );
  expect(solve("mvc", input, { budgetMs: 500 })).toMatchObject({
    objective: names.length - cliques,
    optimal: true,
  });
});
