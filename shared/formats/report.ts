import * as z from "zod";
import type { InstanceData } from "../graph/instance-data.ts";
import { ownCopy } from "./ids.ts";
import { FORMATS, type FormatReading, invalid, quote, type ReadContext } from "./reading.ts";

export const readReportSchema = z
  .object({
    format: z.enum(FORMATS),
    counts: z
      .record(z.string(), z.int())
      .describe("Of `points`, of `nodes` and `edges`, or of `sets` and `elements`."),
    directed: z.boolean().describe("Whether a step may cost one amount there and another back."),
    fields: z
      .record(z.string(), z.string())
      .describe("The column or attribute that was taken for each role."),
    ignored: z.array(z.string()).describe("What was sent and played no part."),
    notes: z.array(z.string()).describe("Other choices that were made, such as numbering the rows."),
  })
  .describe("How the body was read.");

export type ReadReport = z.output<typeof readReportSchema>;

/** An answer never echoes much of a body. */
const MOST_IGNORED = 100;
const LONGEST_NAME = 100;

export function reportOf({ format, data }: FormatReading, { log, options }: ReadContext): ReadReport {
  const fields = new Map(Object.entries(log.fields));
  const ignored = new Set(log.ignored);
  for (const { header, taken } of log.tables) {
    const names = new Map<string, string[]>();
    header.names.forEach((name, column) => {
      const role = taken.get(column);
      if (role === undefined) ignored.add(name);
      else if (role !== "") names.set(role, [...(names.get(role) ?? []), name]);
    });
    for (const [role, list] of names) if (!fields.has(role)) fields.set(role, list.join(","));
  }
  const isEmpty = log.tables.some(({ sample }) => sample.length === 0);
  for (const [role, name] of Object.entries(options.fields ?? {})) {
    if (name === "none" || fields.has(role) || isEmpty) continue;
    const roles =
      fields.size > 0 ? `The roles here are ${[...fields.keys()].join(", ")}.` : "It has no named fields.";
    throw invalid(
      "invalid-option",
      `${quote(`fields.${role}`)} has no use in this instance, read as ${format}. ${roles}`,
    );
  }
  return {
    format,
    counts: countsOf(data),
    directed: isOneWay(data),
    fields: Object.fromEntries(Array.from(fields, ([role, name]) => [role, shortCopy(name)])),
    ignored: [...ignored].slice(0, MOST_IGNORED).map(shortCopy),
    notes: [...log.notes].map(ownCopy),
  };
}

function shortCopy(name: string): string {
  return ownCopy(name.slice(0, LONGEST_NAME));
}

function countsOf(data: InstanceData): Record<string, number> {
  if (data.kind === "points") return { points: data.x.length };
  if (data.kind === "matrix") return { nodes: data.size };
  if (data.kind === "edges") return { nodes: data.nodeCount, edges: data.sources.length };
  return { sets: data.costs.length, elements: data.elementCount };
}

function isOneWay(data: InstanceData): boolean {
  if (data.kind !== "matrix") return data.kind === "edges" && data.directed;
  const { size, costs } = data;
  for (let row = 0; row < size; row++)
    for (let column = 0; column < row; column++)
      if (costs[row * size + column] !== costs[column * size + row]) return true;
  return false;
}
