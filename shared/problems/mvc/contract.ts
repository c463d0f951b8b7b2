import type { OpenBody } from "../../formats/body.ts";
import type { ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import type { Limits } from "../../support/limits.ts";
import { GRAPH_LISTS, listOfIds, UNDIRECTED_OPTIONS } from "../common/contracts.ts";
import { drawCover } from "./drawing.ts";

export const coverContract = {
  ...listOfIds("The nodes of the cover."),
  options: UNDIRECTED_OPTIONS,
  lists: GRAPH_LISTS,
  // biome-ignore format: one example a line
  example: { edges: [["a", "b"], ["b", "c"]], nodes: [{ id: "b", weight: 2.5 }, "a", "c"] },
  read: (body: OpenBody, options: ReadOptions, limits: Limits): ReadInstance =>
    readOpenBody({ shape: "graph", weights: "nodes" }, body, options, limits),
  draw: drawCover,
};
