import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, type Scene } from "../../drawing/scene.ts";
import { Sum } from "../../support/sum.ts";
import { listOfIds } from "../common/contracts.ts";
import { requireKind } from "../common/subsets.ts";
import { requireNoEdgeAmong } from "../mvc/build.ts";
import { coverContract } from "../mvc/contract.ts";
import { chosenDots } from "../mvc/drawing.ts";
import { mvc } from "../mvc/index.ts";
import type { GraphInput } from "../mvc/instance.ts";
import type { Solution, Translated, Translation } from "../problem.ts";
import { checkIndependentSet } from "./check.ts";
import { othersThan } from "./others.ts";

export const mis = {
  name: "mis",
  title: "Maximum weighted independent set",
  sense: "max",
  contract: {
    ...coverContract,
    ...listOfIds("The nodes of the independent set."),
    draw: (layout: Layout, nodes: Solution): Scene => ({
      lines: [{ tone: "faint", ends: linksWhere(layout, () => true) }],
      dots: chosenDots(flagsOf(layout, nodes), "in the set"),
    }),
  },
  check: checkIndependentSet,
  base: mvc,
  translate: toCover,
} satisfies Translation<GraphInput>;

function toCover(given: GraphInput): Translated {
  const { nodeCount, nodeWeights } = requireKind(given.data, "edges");
  requireNoEdgeAmong(given, "include", "an independent set cannot hold both of its ends");
  const sum = new Sum();
  for (let node = 0; node < nodeCount; node++) sum.add(nodeWeights?.[node] ?? 1);
  const { total } = sum;
  // A light set is the difference of two large sums, so a bound must allow for their rounding.
  const exact = total <= 2 ** 53 && (nodeWeights?.every(Number.isInteger) ?? true);
  const rounding = exact ? 0 : 4 * Number.EPSILON * total;
  const input: GraphInput = { ...given, include: given.exclude, exclude: given.include };
  const others = (nodes: Solution): Solution => othersThan(nodes, nodeCount);
  return { input, toBase: others, fromBase: others, valueFrom: (cover) => total - cover + rounding };
}
