import fc from "fast-check";
import { expect, it } from "vitest";
import { sequence } from "../../../../shared/graph/adjacency.ts";
import { defaultsOf } from "../../../../shared/problems/parameters.ts";
import { OneTree } from "../../../../shared/problems/tsp/bound/one-tree.ts";
import { addFarEdges, nearestEdges } from "../../../../shared/problems/tsp/graph/candidate-edges.ts";
import { EdgeList } from "../../../../shared/problems/tsp/graph/edge-list.ts";
import { SymmetricInstance } from "../../../../shared/problems/tsp/graph/symmetric-instance.ts";
import { buildTour } from "../../../../shared/problems/tsp/instance.ts";
import { TOUR_PARAMETERS } from "../../../../shared/problems/tsp/parameters.ts";
import { AbCycles } from "../../../../shared/problems/tsp/search/ab-cycles.ts";
import { eax, linKernighan, repairing } from "../../../../shared/problems/tsp/search/stages.ts";
import { Tour } from "../../../../shared/problems/tsp/search/tour.ts";
import { TourSearch } from "../../../../shared/problems/tsp/state.ts";
import { Random } from "../../../../shared/support/random.ts";
import { Work } from "../../../../shared/support/work.ts";
import { anyInput, costTable, inputOf, randomPoints } from "./cases.ts";

const parameters = defaultsOf(TOUR_PARAMETERS);
const unlimited = () => new Work(Infinity);

/** Skips the instances that plainly have no tour. */
function build(input) {
  try {
    return buildTour(input);
  } catch (error) {
    fc.pre(error.code !== "no-solution-exists");
    throw error;
  }
}

it("agrees with the checker on every cost, and lists the truly nearest cities", () => {
  const property = fc.property(anyInput(10, 50), (input) => {
    const instance = build(input);
    const { size, costs } = costTable(input);
    const nearest = instance.nearest(4);
    for (let city = 0; city < size; city++) {
      const others = [...sequence(size)].filter((other) => other !== city);
      const differs = (other) => Math.abs(instance.cost(city, other) - costs[city * size + other]) > 1e-6;
      expect(others.filter(differs)).toEqual([]);
      const apart = (other) => Math.min(instance.cost(city, other), instance.cost(other, city));
      const expected = others
        .map(apart)
        .filter(Number.isFinite)
        .sort((a, b) => a - b);
      const listed = [...nearest.subarray(4 * city, 4 * city + 4)].filter((other) => other >= 0);
      expect(listed.map(apart)).toEqual(expected.slice(0, 4));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

it("finds the nearest point in each quadrant", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const graph = new SymmetricInstance(buildTour(inputOf(randomPoints(90, new Random(seed)))));
    const edges = nearestEdges(graph, new Float64Array(90), parameters, unlimited());
    addFarEdges(graph, edges, unlimited());
    const cheapest = (pairs) => {
      const least = new Float64Array(90 * 4).fill(Infinity);
      for (const [a, b] of pairs) {
        const slot = 4 * a + graph.costs.tree.quadrantOf(a, b);
        if (slot >= 4 * a) least[slot] = Math.min(least[slot], graph.cost(a, b));
      }
      return least;
    };
    const listed = Array.from({ length: edges.count }, (_, edge) => edges.ends.subarray(2 * edge));
    const all = Array.from({ length: 90 * 90 }, (_, pair) => [Math.floor(pair / 90), pair % 90]);
    expect(cheapest(listed)).toEqual(cheapest(all));
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
});

it("prices a 1-tree over all edges as if each were listed", () => {
  const property = fc.property(anyInput(15, 90), fc.nat(), (input, seed) => {
    const graph = new SymmetricInstance(build(input));
    const random = new Random(seed);
    const penalties = new Float64Array(graph.size).map(() => (random.normal() * graph.costs.largest) / 10);
    const all = new EdgeList(0);
    for (let a = 0; a < graph.size; a++) {
      for (let b = 0; b < a; b++) if (graph.cost(a, b) < graph.missing) all.add(a, b, graph.cost(a, b));
    }
    const tree = new OneTree(graph);
    const listed = tree.among(all, penalties, unlimited());
    const spans = tree.edges.count === graph.size;
    const priced = tree.overAll(penalties, unlimited());
    if (spans) expect(Math.abs(priced - listed)).toBeLessThanOrEqual(1e-9 * graph.longest);
    else expect(priced).toBe(Infinity);
  });
  fc.assert(property, { seed: 3, numRuns: 120 });
});

it("predicts the change of every move that the search makes", () => {
  let moves = 0;
  const property = fc.property(anyInput(30, 80), (input) => {
    const state = new TourSearch(
      build(input),
      { parameters, random: new Random(0) },
      (own) => own,
      unlimited(),
    );
    const { graph } = state;
    state.offer(graph.cycleOf(state.greedyOrder(unlimited())), unlimited());
    const { move } = state.operators(new Work(2)).search;
    const apply = move.apply.bind(move);
    move.apply = () => {
      const { nodes, places } = move.tour;
      const predicted = graph.lengthOf(nodes) - move.gain();
      apply();
      moves++;
      expect(Math.abs(graph.lengthOf(nodes) - predicted)).toBeLessThanOrEqual(1e-10 * graph.missing);
      expect(nodes.every((node, place) => places[node] === place)).toBe(true);
    };
    for (const stage of [linKernighan, eax, repairing]) stage.run(state, parameters, new Work(2));
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
  expect(moves).toBeGreaterThan(3000);
});

it("splits the difference of two tours into alternating cycles", () => {
  const property = fc.property(fc.integer({ min: 5, max: 40 }), fc.nat(), (size, seed) => {
    const random = new Random(seed);
    const [own, other] = [0, 1].map(() => new Tour(random.shuffle(sequence(size))));
    const cycles = new AbCycles(size, random);
    cycles.split(other, own);
    cycles.split(own, other);
    const name = (a, b) => `${Math.min(a, b)}-${Math.max(a, b)}`;
    const walked = [[], []];
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      const nodes = cycles.nodes.subarray(cycles.starts[cycle], cycles.starts[cycle + 1]);
      for (const [step, node] of nodes.entries())
        walked[step % 2].push(name(node, nodes[(step + 1) % nodes.length]));
    }
    const only = (tour, rival) =>
      [...tour.nodes]
        .filter((node) => !rival.has(node, tour.next(node)))
        .map((node) => name(node, tour.next(node)));
    expect(walked.map((edges) => edges.sort())).toEqual([only(own, other).sort(), only(other, own).sort()]);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
