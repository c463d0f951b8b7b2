import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { sequence } from "../../../../shared/graph/adjacency.ts";
import { roadsOf, ShortestPaths } from "../../../../shared/graph/shortest-paths.ts";
import { costsBetween } from "../../../../shared/graph/stop-costs.ts";
import { tsp } from "../../../../shared/problems/tsp/index.ts";
import { readInstance } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { Random } from "../../../../shared/support/random.ts";
import { answer, closure, graph, inputOf, matrix, optimum } from "./cases.ts";

/** A random tree of two-way streets over a grid, and some more streets that may be one-way. */
function town(side, random, directed) {
  const edges = [];
  for (let node = 1; node < side * side; node++) {
    const [first, second] = random.shuffle(
      [node % side > 0 ? node - 1 : -1, node - side].filter((other) => other >= 0),
    );
    edges.push([node, first, random.between(1, 99)]);
    if (directed) edges.push([first, node, edges.at(-1)[2]]);
    if (second !== undefined && random.below(2) === 0)
      edges.push([...random.shuffle([node, second]), random.between(1, 99)]);
  }
  return edges;
}

function lengthOfWalk(edges, directed, path) {
  const costs = new Map(
    edges.flatMap(([a, b, cost]) => [[`${a} ${b}`, cost], ...(directed ? [] : [[`${b} ${a}`, cost]])]),
  );
  return path.slice(1).reduce((sum, node, at) => sum + costs.get(`${path[at]} ${node}`), 0);
}

describe.each([false, true])("with directed %s", (directed) => {
  it("finds the best order of the stops, and a path that costs as much", () => {
    const random = new Random(1);
    for (let run = 0; run < 12; run++) {
      const edges = town(6, random, directed);
      const stops = [...random.shuffle(sequence(36)).subarray(0, 2 + run)];
      const roundTrip = run % 3 === 0;
      const ends = run % 3 === 1 ? { start: stops[0], end: stops[1] } : {};
      const { solution, path, legs, objective, optimal } = answer({
        edges,
        directed,
        stops,
        roundTrip,
        details: true,
        ...ends,
      });
      const { costs } = closure(graph(36, edges, directed));
      const route = { roundTrip, start: run % 3 === 1 ? 0 : null, end: run % 3 === 1 ? 1 : null };
      expect(objective).toBe(
        optimum(
          inputOf(
            matrix(stops.length, (a, b) => costs[stops[a] * 36 + stops[b]]),
            route,
          ),
        ),
      );
      expect(optimal).toBe(true);
      expect(solution.toSorted()).toEqual(stops.toSorted());
      expect([path[0], path.at(-1)]).toEqual([solution[0], solution.at(roundTrip ? 0 : -1)]);
      expect(lengthOfWalk(edges, directed, path)).toBe(objective);
      expect(legs.map(({ cost }) => cost)).toEqual(legs.map(({ from, to }) => costs[from * 36 + to]));
    }
  });

  it("never overstates a cost in a table that its searches did not fill", () => {
    const roads = roadsOf(graph(4900, town(70, new Random(2), directed), directed));
    const stops = new Random(3).shuffle(sequence(4900)).slice(0, 1000);
    const costs = costsBetween(roads, stops, NODE_LIMITS);
    const exact = new ShortestPaths(roads.outgoing, NODE_LIMITS).matrix(stops.subarray(0, 40)).costs;
    const ratios = [...exact.keys()]
      .filter((pair) => exact[pair] > 0)
      .map((pair) => costs.cost(Math.floor(pair / 40), pair % 40) / exact[pair]);
    expect(Math.max(...ratios)).toBe(1);
    expect(Math.min(...ratios)).toBeLessThan(1);
    expect(Math.min(...ratios)).toBeGreaterThan(0.5);
  });

  it("visits more junctions than a table takes, and states no bound from estimates", () => {
    const edges = town(33, new Random(4), directed);
    const { solution, path, objective, bound } = answer({ edges, directed, stops: "all", budgetMs: 60 });
    expect(new Set(solution).size).toBe(33 * 33);
    expect(lengthOfWalk(edges, directed, path)).toBe(objective);
    expect(objective).toBeLessThan(33 * 33 * 70);
    expect(bound).toBeNull();
  });
});

const star = [
  ["hub", "a", 1],
  ["hub", "b", 2],
  ["hub", "c", 4],
];

it("adds the start to the stops, and drops repeats", () => {
  expect(answer({ edges: star, stops: ["b", "b"], start: "a" })).toMatchObject({
    solution: ["a", "b"],
    path: ["a", "hub", "b", "hub", "a"],
    objective: 6,
  });
  expect(answer({ edges: star, stops: ["b"] })).toMatchObject({ path: ["b"], objective: 0 });
});

it("continues from an earlier order of the stops", () => {
  const body = { edges: star, stops: ["a", "b", "c"] };
  expect(answer({ ...body, initial: ["c", "a", "b"] }).objective).toBe(14);
  expect(() => answer({ ...body, initial: ["c", "a", "hub"] })).toThrow('"hub" is not one of the stops');
});

it.each([
  [{ edges: star }, 'list the "stops", or set that to "all"'],
  [{ edges: [...star, ["x", "y", 1]], stops: ["a", "x"] }, '"x" cannot be reached from "a"'],
  [{ edges: star, directed: true, stops: "all" }, 'there is no way from "a" to "hub"'],
  [{ edges: star, stops: ["a", "hob"] }, 'Did you mean "hub"?'],
  [
    {
      points: [
        [1, 1],
        [2, 2],
      ],
      stops: "all",
    },
    "needs a network of edges",
  ],
])("refuses %j", (body, reason) => {
  expect(() => answer(body)).toThrow(reason);
});

it("tabulates and draws the example's route along its roads", () => {
  const body = readFileSync("examples/roads.json");
  const { solution, path, objective } = answer(body);
  const input = readInstance("tsp", body);
  const tour = tsp.contract.readSolution(solution, input);
  const { columns, rows, lines } = tsp.contract.tabulate(tour, input);
  expect(columns).toEqual(["stop", "id", "leg", "total"]);
  expect(rows.map(({ cells }) => cells[1])).toEqual(solution);
  expect(rows.at(-1).cells[3]).toBe(objective);
  expect(lines[0].items.map((item) => input.ids.at(item))).toEqual(path);
  expect(path.length).toBeGreaterThan(solution.length + 1);
  const layout = { x: new Float64Array(input.ids.count), sources: [], targets: [] };
  expect(tsp.contract.draw(layout, tour, input).lines[1].ends).toHaveLength(2 * (path.length - 1));
});
