import type * as z from "zod";
import type { Layout } from "../drawing/layout.ts";
import type { Scene } from "../drawing/scene.ts";
import type { OpenBody } from "../formats/body.ts";
import type { ReadOptions } from "../formats/options.ts";
import type { ReadInstance } from "../formats/read-instance.ts";
import type { Limits } from "../support/limits.ts";

/** The values of some schemas, by their names. */
export type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/**
 * A problem as callers meet it. Its route, flags, library types, OpenAPI entry, tables and plots all
 * follow from this.
 */
export interface Contract<Given, Found> {
  /**
   * Its own options, beside those of reading and solving. One with a `contentMediaType` takes a file's
   * text, and on the command line the file's name.
   */
  options: z.ZodRawShape;
  /** The instance's part of a JSON body, for OpenAPI. The readers check these long lists by hand, for speed. */
  lists: z.ZodRawShape;
  example: object;
  /** `solution`, and whatever else its answers add. `initial` takes a `solution`. */
  answer: { solution: z.ZodArray } & z.ZodRawShape;
  read(body: OpenBody, options: ReadOptions, limits: Limits): Given & ReadInstance;
  /** From a checked `initial` to the solver's terms. */
  readSolution(initial: unknown[], input: Given & ReadInstance): Found;
  /** The fields of `answer`, in the caller's ids. */
  present(solution: Found, input: Given & ReadInstance, details: boolean): { solution: unknown[] };
  tabulate(solution: Found, input: Given & ReadInstance): ResultTable;
  /** With `picks`, only so much of the solution as the network had built by then. */
  draw(layout: Layout, solution: Found, input: Given, picks?: number[]): Scene;
}

export type Cell = string | number | null;

/** A solution to hand on. The writers add the caller's own columns and positions. */
export interface ResultTable {
  columns: string[];
  /** One for each visit or chosen item. `item` is its index among the instance's ids. */
  rows: { item: number; cells: Cell[] }[];
  /** Each tour or route, as every item that it passes. */
  lines?: { items: number[]; properties: Record<string, Cell> }[];
}
