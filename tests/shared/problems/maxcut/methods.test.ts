import { describe, expect, it } from "vitest";
import { fromFlags, toFlags } from "../../../../shared/problems/common/subsets.ts";
import { Cholesky } from "../../../../shared/problems/maxcut/bound/cholesky.ts";
import { packCycles } from "../../../../shared/problems/maxcut/bound/cycle-packing.ts";
import { planElimination } from "../../../../shared/problems/maxcut/bound/minimum-degree.ts";
import { semidefiniteBound } from "../../../../shared/problems/maxcut/bound/semidefinite.ts";
import { maxcut } from "../../../../shared/problems/maxcut/index.ts";
import { eliminateNodes } from "../../../../shared/problems/maxcut/reduce/elimination.ts";
import { CutReducer, liftCut } from "../../../../shared/problems/maxcut/reduce/reducer.ts";
import { CutAnnealer } from "../../../../shared/problems/maxcut/search/annealing.ts";
import { BasinHopper } from "../../../../shared/problems/maxcut/search/basin-hopping.ts";
import { contract } from "../../../../shared/problems/maxcut/search/contraction.ts";
import { solveExactly } from "../../../../shared/problems/maxcut/search/russian-doll.ts";
import { cutValue } from "../../../../shared/problems/maxcut/value.ts";
import { defaultsOf } from "../../../../shared/problems/parameters.ts";
import { Random } from "../../../../shared/support/random.ts";
import { Work } from "../../../../shared/support/work.ts";
import { forSeeds, graphInput, randomEdges, solve, times } from "../subset-cases.ts";

function draw(random, size, edgeCount) {
  const heaviest = random.pick([1, 3, 50]);
  const edges = randomEdges(random, size, edgeCount).map((ends) => [
    ...ends,
    random.between(-heaviest, heaviest),
  ]);
  const input = graphInput(size, edges);
  return {
    graph: maxcut.build(input).graph,
    weigh: (sides) => maxcut.check(input, fromFlags(sides)).objective,
  };
}

const anyCut = (random, size) => new Uint8Array(size).map(() => random.below(2));

const parameters = defaultsOf(maxcut.parameters);

function optimumOf(graph) {
  const component = { graph, best: { value: -Infinity }, bound: Infinity };
  solveExactly(component, parameters, new Work(Infinity));
  return component.best.value;
}

function reduceCut(graph, work) {
  const reducer = new CutReducer(graph, work);
  eliminateNodes(reducer, work);
  return reducer.finish(work);
}

describe("the reductions", () => {
  it("keep the optimum, leave whole cuts, and never lose by lifting", () => {
    forSeeds(200, (random) => {
      const size = random.between(8, 28);
      const { graph, weigh } = draw(random, size, random.between(size, 4 * size));
      const reduction = reduceCut(graph, new Work(Infinity));
      expect(reduction.offset + optimumOf(reduction.graph)).toBe(optimumOf(graph));
      const sides = anyCut(random, reduction.nodes.length);
      expect(cutValue(reduction.graph, sides)).toSatisfy(Number.isInteger);
      expect(weigh(liftCut(reduction, sides))).toBeGreaterThanOrEqual(
        reduction.offset + cutValue(reduction.graph, sides),
      );
    });
  });

  it("solve a large tree with weights of either sign", () => {
    const random = new Random(1);
    const edges = times(4999, (at) => [at + 1, random.below(at + 1), random.normal()]);
    const answer = solve("maxcut", graphInput(5000, edges));
    expect(answer.optimal).toBe(true);
    expect(answer.objective).toBeCloseTo(
      edges.reduce((sum, edge) => sum + Math.max(0, edge[2]), 0),
      6,
    );
  });
});

it("cuts every edge of a bipartite graph at once, from any start", () => {
  const random = new Random(2);
  const edges = times(6000, () => [2 * random.below(500), 2 * random.below(500) + 1]);
  for (const initial of [undefined, new Int32Array(0)]) {
    const answer = solve("maxcut", graphInput(1000, edges), { budgetMs: 100, initial });
    expect(answer).toMatchObject({ objective: 6000, optimal: true });
    expect(answer.usedMs).toBeLessThan(10);
  }
});

describe("the cycle bound", () => {
  const boundOf = (graph) =>
    packCycles(graph, parameters, new Work(Infinity)).reduce((sum, term) => sum + term, 0);
  const sorted = (graph) => reduceCut(graph, new Work(0)).graph;

  it("never falls below the optimum", () => {
    forSeeds(100, (random) => {
      const { graph } = draw(random, 18, random.between(18, 80));
      expect(boundOf(sorted(graph))).toBeGreaterThanOrEqual(optimumOf(graph));
    });
  });

  it.each([3, 4, 5, 31])("is exact on a cycle of %i", (size) => {
    const { graph } = maxcut.build(
      graphInput(
        size,
        times(size, (node) => [node, (node + 1) % size]),
      ),
    );
    expect(boundOf(sorted(graph))).toBe(size - (size % 2));
  });
});

describe("the semidefinite bound", () => {
  /** Gaussian elimination on the full matrix. */
  function isDefinite({ offsets, targets, weights }, diagonal) {
    const rows = times(diagonal.length, (node) => {
      const row = times(diagonal.length, () => 0).with(node, diagonal[node]);
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++)
        row[targets[entry]] = weights[entry];
      return row;
    });
    return rows.every((pivotRow, pivot) => {
      for (const row of rows.slice(pivot + 1)) {
        const factor = row[pivot] / pivotRow[pivot];
        for (let at = pivot; at < row.length; at++) row[at] -= factor * pivotRow[at];
      }
      return pivotRow[pivot] > 0;
    });
  }

  it("tells definite matrices from those that just fail", () => {
    forSeeds(30, (random) => {
      const size = random.between(5, 50);
      const { graph } = draw(random, size, random.between(size, 4 * size));
      const cholesky = new Cholesky(graph, planElimination(graph, size, new Work(Infinity)));
      const shape = new Float64Array(size).map(() => 1 + random.float());
      let scale = 1000;
      for (let step = 500; step > 1e-5; step /= 2) {
        const diagonal = shape.map((value) => scale * value);
        const definite = isDefinite(graph, diagonal);
        expect(cholesky.isDefinite(diagonal, new Work(1))).toBe(definite);
        scale += definite ? -step : step;
      }
    });
  });

  it("never falls below the optimum, however few sweeps it gets", () => {
    forSeeds(100, (random) => {
      const { graph } = draw(random, 20, random.between(60, 200));
      const bound = semidefiniteBound(
        { graph, best: { value: 0 }, bound: 1e6 },
        { parameters, random },
        new Work(0.05 + random.float() / 5),
      );
      expect(bound).toBeGreaterThanOrEqual(optimumOf(graph));
    });
  });

  it("brings a random graph's gap under 8%", () => {
    const answer = solve("maxcut", graphInput(300, randomEdges(new Random(3), 300, 3000)), { budgetMs: 50 });
    expect(answer.gap).toBeLessThan(0.08);
  });
});

it.each([CutAnnealer, BasinHopper])("%o keeps its cut's value exactly", (LocalSearch) => {
  forSeeds(20, (random) => {
    const { graph, weigh } = draw(random, 40, 150);
    const walker = new LocalSearch(graph, { parameters, random }, new Work(1));
    walker.load(anyCut(random, 40), new Work(1));
    expect(walker.cut.value).toBe(weigh(walker.cut.sides));
    walker.cool(1, new Work(0.1));
    expect(walker.cut.value).toBe(weigh(walker.cut.sides));
  });
});

it("contracts so that moving blocks gains what the small graph says, and reaches each of the cuts", () => {
  forSeeds(30, (random) => {
    const { graph, weigh } = draw(random, 40, 80);
    const cuts = times(3, () => anyCut(random, 40));
    const { graph: coarse, blocks } = contract(
      graph,
      cuts.map((sides) => ({ sides })),
      new Work(1),
    );
    for (const cut of cuts) {
      const moves = toFlags(
        blocks.filter((_, node) => cut[node] !== cuts[0][node]),
        coarse.offsets.length - 1,
      );
      expect(cuts[0].map((side, node) => side ^ moves[blocks[node]])).toEqual(cut);
      expect(weigh(cuts[0]) + cutValue(coarse, moves)).toBe(weigh(cut));
    }
  });
});
