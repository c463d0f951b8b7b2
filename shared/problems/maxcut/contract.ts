import type { OpenBody } from "../../formats/body.ts";
import type { ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import type { Limits } from "../../support/limits.ts";
import { GRAPH_LISTS, listOfIds, UNDIRECTED_OPTIONS } from "../common/contracts.ts";
import { drawCut } from "./drawing.ts";

export const cutContract = {
  ...listOfIds("The nodes on one side of the cut."),
  options: UNDIRECTED_OPTIONS,
  lists: GRAPH_LISTS,
  // biome-ignore format: one example a line
  example: { edges: [["a", "b", 2], ["b", "c", 1], ["c", "a", -1], ["c", "d", 3]] },
  read: (body: OpenBody, options: ReadOptions, limits: Limits): ReadInstance =>
    readOpenBody({ shape: "graph", weights: "edges" }, body, options, limits),
  draw: drawCut,
};
