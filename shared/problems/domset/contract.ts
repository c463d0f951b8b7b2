import * as z from "zod";
import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, type Scene } from "../../drawing/scene.ts";
import { invalid } from "../../formats/reading.ts";
import { listOfIds } from "../common/contracts.ts";
import { coverContract } from "../mvc/contract.ts";
import { chosenDots } from "../mvc/drawing.ts";
import type { Solution } from "../problem.ts";

/** A vertex cover passes over direction, since it cannot matter there. Here it would. */
const read: typeof coverContract.read = (body, options, limits) => {
  if (!options.directed || options.accept?.includes("directed-graph"))
    return coverContract.read(body, options, limits);
  const detail =
    'A node dominates its neighbours along edges in both directions, and this graph is directed. Send each node with its successors to /solve/setcover, or set accept to "directed-graph" to pass over the directions.';
  throw invalid("directed-graph", detail);
};

export const dominatingSetContract = {
  ...coverContract,
  ...listOfIds("The nodes of the dominating set."),
  options: {
    ...coverContract.options,
    directed: z.boolean().optional().describe("True is refused: edges count both ways."),
  },
  read,
  draw(layout: Layout, nodes: Solution): Scene {
    const chosen = flagsOf(layout, nodes);
    return {
      lines: [
        { tone: "faint", ends: linksWhere(layout, (u, v) => chosen[u] === chosen[v]) },
        { tone: "chosen", ends: linksWhere(layout, (u, v) => chosen[u] !== chosen[v]) },
      ],
      dots: chosenDots(chosen, "in the set"),
    };
  },
};
