import { EdgewiseError } from "../support/errors.ts";
import { type Needs, quote } from "./reading.ts";

export const NEEDS: ReadonlyMap<string, Needs> = new Map([
  ["mvc", { shape: "graph", weights: "nodes" }],
  ["maxcut", { shape: "graph", weights: "edges" }],
  ["tsp", { shape: "tour", weights: "edges" }],
  ["setcover", { shape: "sets", weights: "sets" }],
]);

export function needsOf(problem: string): Needs {
  const needs = NEEDS.get(problem);
  if (needs) return needs;
  const known = [...NEEDS.keys()].join(", ");
  throw new EdgewiseError(
    "unknown",
    "unknown-problem",
    `There is no problem ${quote(problem)}. Use ${known}.`,
  );
}
