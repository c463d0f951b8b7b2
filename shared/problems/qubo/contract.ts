import * as z from "zod";
import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import type { OpenBody } from "../../formats/body.ts";
import { idSchema as id, type ReadOptions } from "../../formats/options.ts";
import { readQubo } from "../../formats/qubo.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import type { Limits } from "../../support/limits.ts";
import { listOfIds } from "../common/contracts.ts";
import type { Solution } from "../problem.ts";
import type { QuboInput } from "./check.ts";

export const quboContract = {
  ...listOfIds("The variables at 1. The others are 0, or -1 if they are spins."),
  options: {
    vartype: z
      .enum(["binary", "spin", "BINARY", "SPIN"])
      .optional()
      .describe("Variables are 0 or 1 (the default), or -1 or 1."),
    offset: z.number().optional().describe("A constant that is added to the energy. Default 0."),
  },
  lists: {
    linear: z
      .union([z.array(z.tuple([id, z.number()])), z.record(z.string(), z.number())])
      .optional()
      .describe("Each `[v, h]` adds h times v."),
    quadratic: z
      .array(z.tuple([id, id, z.number()]))
      .optional()
      .describe("Each `[u, v, J]` adds J times u times v."),
    matrix: z.array(z.array(z.number())).optional().describe("In place of both: Q, for the energy x'Qx."),
  },
  // biome-ignore format: one example a line
  example: { linear: [["a", -2], ["b", -3], ["c", -2]], quadratic: [["a", "b", 4], ["b", "c", 4]] },
  read: (body: OpenBody, options: ReadOptions, limits: Limits): ReadInstance & QuboInput =>
    readOpenBody({ shape: "graph", weights: "edges", loops: true }, body, options, limits, readQubo),
  draw: drawVariables,
};

function drawVariables(layout: Layout, atOne: Solution, _input: QuboInput, picks?: number[]): Scene {
  const chosen = flagsOf(layout, atOne, picks);
  const count = layout.x.length;
  return {
    lines: [{ tone: "faint", ends: linksWhere(layout, (u, v) => u !== v) }],
    dots: [
      { tone: "other", nodes: nodesWhere(0, count, (node) => !chosen[node]), name: "not at 1" },
      { tone: "chosen", nodes: nodesWhere(0, count, (node) => chosen[node]), name: "at 1" },
    ],
  };
}
