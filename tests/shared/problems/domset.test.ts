import { expect, it } from "vitest";
import { ask, refusal } from "./setcover/ask.ts";
import { forSeeds, randomEdges, subsets, times, WEIGHTS } from "./subset-cases.ts";

const PATH = { edges: times(4, (node) => [node, node + 1]) };

it("proves what brute force finds, with ids forced in and out, as a graph and as sets", () => {
  forSeeds(80, (random) => {
    const weigh = random.pick([WEIGHTS.equal, WEIGHTS.whole, () => random.below(3)]);
    const nodes = times(9, (id) => ({ id, weight: weigh(random) }));
    const edges = [...randomEdges(random, 9, random.between(3, 18)), [0, 0]];
    const order = random.shuffle(times(9, (id) => id));
    const forcing = { include: order.slice(0, random.below(3)), exclude: order.slice(9 - random.below(4)) };
    const reach = (node) => [node, ...edges.filter((ends) => ends.includes(node)).flat()];
    const weights = [...subsets(9)]
      .filter((chosen) => forcing.include.every((node) => chosen.includes(node)))
      .filter((chosen) => !forcing.exclude.some((node) => chosen.includes(node)))
      .filter((chosen) => new Set([...chosen].flatMap(reach)).size === 9)
      .map((chosen) => chosen.reduce((sum, node) => sum + nodes[node].weight, 0));
    const sets = nodes.map(({ id, weight }) => ({ id, cost: weight, elements: reach(id) }));
    for (const [problem, body] of Object.entries({ domset: { nodes, edges }, setcover: { sets } })) {
      if (weights.length === 0) expect(refusal(problem, body, forcing).kind).toBe("unsolved");
      else
        expect(ask(problem, body, forcing)).toMatchObject({ objective: Math.min(...weights), optimal: true });
    }
  });
});

it("reads PACE's format, and takes isolated nodes", () => {
  expect(ask("domset", "c a star and a lone node\np ds 5 3\n1 2\n2 3\n4 2\n").solution).toEqual([2, 5]);
});

it("refuses a start that leaves a node out or goes against `exclude`", () => {
  expect(refusal("domset", PATH, { initial: [1] }).message).toContain("neither 3 nor a neighbour");
  expect(refusal("domset", PATH, { initial: [1, 3], exclude: [3] }).message).toContain('"exclude" lists');
});

it("names the nodes that `exclude` leaves with no one to dominate them", () => {
  expect(refusal("domset", PATH, { exclude: [0, 1, 2] }).message).toContain("nothing covers 0, 1.");
});

it("refuses a directed graph, unless the caller accepts that directions are passed over", () => {
  expect(refusal("domset", { ...PATH, directed: true }).code).toBe("directed-graph");
  expect(ask("domset", { ...PATH, directed: true }, { accept: ["directed-graph"] }).objective).toBe(2);
});
