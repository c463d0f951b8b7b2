import type { OpenBody } from "../../formats/body.ts";
import type { ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import type { Limits } from "../../support/limits.ts";
import {
  FORCING_OPTIONS,
  GRAPH_LISTS,
  listOfIds,
  readForcing,
  UNDIRECTED_OPTIONS,
} from "../common/contracts.ts";
import type { Parsed } from "../contract.ts";
import { drawCover } from "./drawing.ts";
import type { GraphInput } from "./instance.ts";

export const coverContract = {
  ...listOfIds("The nodes of the cover."),
  options: { ...UNDIRECTED_OPTIONS, ...FORCING_OPTIONS },
  lists: GRAPH_LISTS,
  // biome-ignore format: one example a line
  example: { edges: [["a", "b"], ["b", "c"]], nodes: [{ id: "b", weight: 2.5 }, "a", "c"] },
  read(
    body: OpenBody,
    options: ReadOptions & Parsed<typeof FORCING_OPTIONS>,
    limits: Limits,
  ): GraphInput & ReadInstance {
    const instance = readOpenBody({ shape: "graph", weights: "nodes" }, body, options, limits);
    return { ...instance, ...readForcing(options, instance) };
  },
  draw: drawCover,
};
