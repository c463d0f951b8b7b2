import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, type Scene } from "../../drawing/scene.ts";
import type { Random } from "../../support/random.ts";
import { listOfIds } from "../common/contracts.ts";
import { defaultBudgetFor } from "../common/subsets.ts";
import { coverContract } from "../mvc/contract.ts";
import { chosenDots } from "../mvc/drawing.ts";
import { COVER_GENERATORS, type GraphBody } from "../mvc/generators.ts";
import type { GraphInput } from "../mvc/instance.ts";
import { COVER_PARAMETERS, type CoverParameters } from "../mvc/parameters.ts";
import type { Problem, Solution } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { buildClique, type CliqueInstance } from "./build.ts";
import { checkClique } from "./check.ts";
import { CLIQUE_STAGES, cliqueSolver } from "./solver.ts";

const { auction, codes, communities, constraints, disks } = COVER_GENERATORS;

export const clique = {
  name: "clique",
  title: "Maximum weighted clique",
  sense: "max",
  contract: {
    ...coverContract,
    ...listOfIds("The nodes of the clique."),
    // biome-ignore format: one example a line
    example: { edges: [["a", "b"], ["b", "c"], ["a", "c"], ["c", "d"]] },
    draw(layout: Layout, nodes: Solution): Scene {
      const chosen = flagsOf(layout, nodes);
      const lines: Scene["lines"] = [
        { tone: "faint", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] < 2) },
        { tone: "chosen", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] === 2) },
      ];
      return { lines, dots: chosenDots(chosen, "in the clique") };
    },
  },
  build: buildClique,
  check: checkClique,
  defaultBudgetMs: ({ graph }) => defaultBudgetFor(graph),
  parameters: COVER_PARAMETERS,
  stages: CLIQUE_STAGES,
  solver: (instance, work, context: SearchContext<CoverParameters>) => cliqueSolver(instance, work, context),
  generators: {
    communities,
    disks,
    "scale-free": COVER_GENERATORS["scale-free"],
    "dense-random": COVER_GENERATORS["dense-random"],
    auction: complemented(auction),
    codes: complemented(codes),
    constraints: complemented(constraints),
  },
} satisfies Problem<CliqueInstance, GraphInput>;

/** From a graph of conflicts to one of compatible pairs, which limits the size. */
function complemented(generate: typeof auction) {
  return (random: Random, size: number): GraphBody => {
    const { nodes, edges } = generate(random, Math.min(size, 800));
    const conflicts = new Set(edges.map(([a, b]) => Math.max(a, b) * nodes.length + Math.min(a, b)));
    const pairs = nodes.flatMap((_, a) => Array.from({ length: a }, (_, b) => [a, b]));
    return { nodes, edges: pairs.filter(([a, b]) => !conflicts.has(a * nodes.length + b)) };
  };
}
