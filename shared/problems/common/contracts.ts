/** The parts of a contract that problems share when their solutions are lists of ids. */
import * as z from "zod";
import type { Id } from "../../formats/ids.ts";
import { idSchema as id } from "../../formats/options.ts";
import type { ReadInstance } from "../../formats/read-instance.ts";
import { invalid, quote } from "../../formats/reading.ts";
import type { Parsed, ResultTable } from "../contract.ts";
import type { Input, Solution } from "../problem.ts";

export const amountSchema = z.number().min(0).optional().describe("Default 1.");

const edges = z.array(
  z.union([
    z.tuple([id, id]),
    z.tuple([id, id, z.number()]),
    z.looseObject({ source: id, target: id, weight: z.number().optional() }),
  ]),
);

export const GRAPH_LISTS = {
  edges: edges.optional().describe("Each is `[u, v]`, `[u, v, weight]` or an object."),
  links: edges.optional().describe("Another name for `edges`, as networkx and d3 write it."),
  nodes: z
    .array(z.union([id, z.looseObject({ id: id.optional(), weight: amountSchema })]))
    .optional()
    .describe("Isolated nodes, node weights, or the ids of a matrix's rows."),
  multigraph: z.boolean().optional().describe("Ignored."),
  graph: z.unknown().optional().describe("Ignored."),
};

const point = z.union([
  z.tuple([z.number(), z.number()]),
  z.looseObject({ id: id.optional(), x: z.number(), y: z.number(), z: z.number().optional() }),
  z.looseObject({ id: id.optional(), lat: z.number().min(-90).max(90), lon: z.number() }),
]);

export const PLACE_LISTS = {
  points: z.array(point).optional().describe("Euclidean and not rounded; with `lat` and `lon`, metres."),
  matrix: z.array(z.array(z.number().nullable())).optional().describe("From row to column. Null is no arc."),
  ...GRAPH_LISTS,
};

export const UNDIRECTED_OPTIONS = {
  directed: z.boolean().optional().describe("No effect: this problem takes no notice of direction."),
};

export const FORCING_OPTIONS = {
  include: z.array(id).optional().describe("Ids that the solution must hold."),
  exclude: z.array(id).optional().describe("Ids that the solution must not hold."),
};

/** The items that the caller has forced into or out of the solution, each once. */
export interface Forcing {
  include?: Int32Array;
  exclude?: Int32Array;
}

/** Reads `FORCING_OPTIONS`, and refuses an id that both lists hold. */
export function readForcing(
  options: Parsed<typeof FORCING_OPTIONS>,
  input: Pick<ReadInstance, "ids">,
): Required<Forcing> {
  const include = new Set(indicesOf("include", options.include ?? [], input));
  const exclude = indicesOf("exclude", options.exclude ?? [], input);
  const at = exclude.findIndex((item) => include.has(item));
  if (at >= 0) {
    const detail = `${quote(input.ids.at(exclude[at]))} is in both "include" and "exclude". Take it out of one.`;
    throw invalid("contradiction", detail, { pointer: `/exclude/${at}` });
  }
  return { include: Int32Array.from(include), exclude: Int32Array.from(new Set(exclude)) };
}

/** For checkers: how the chosen items go against `include` or `exclude`, if they do. */
export function forcingFault(
  { include, exclude, nameItem }: Forcing & Input,
  chosen: Uint8Array,
): { fault: string } | null {
  const missing = include?.find((item) => !chosen[item]);
  if (missing !== undefined) return { fault: `it lacks ${nameItem(missing)}, which "include" lists` };
  const barred = exclude?.find((item) => chosen[item] === 1);
  return barred === undefined ? null : { fault: `it holds ${nameItem(barred)}, which "exclude" lists` };
}

/** The indices of the ids that the option `name` lists. */
export function indicesOf(name: string, list: Id[], { ids }: Pick<ReadInstance, "ids">): Int32Array {
  return Int32Array.from(list, (item, position) => {
    const index = ids.indexOf(item);
    if (index >= 0) return index;
    throw invalid("unknown-id", `"${name}" holds ${quote(item)}, which is not an id of this instance.`, {
      pointer: `/${name}/${position}`,
    });
  });
}

export function idsOf(items: Solution, { ids }: Pick<ReadInstance, "ids">): Id[] {
  return Array.from(items, (item) => ids.at(item));
}

/** How a plain list of ids goes in and comes out. */
export function listOfIds(description: string) {
  return {
    answer: { solution: z.array(id).describe(description) },
    readSolution: (initial: Id[], input: ReadInstance): Solution => indicesOf("initial", initial, input),
    present: (solution: Solution, input: ReadInstance): { solution: Id[] } => ({
      solution: idsOf(solution, input),
    }),
    tabulate: (solution: Solution, { ids }: ReadInstance): ResultTable => ({
      columns: ["id"],
      rows: Array.from(solution, (item) => ({ item, cells: [ids.at(item)] })),
    }),
  };
}
