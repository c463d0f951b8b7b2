import type { Adjacency } from "../graph/adjacency.ts";
import type { InstanceData, SetData } from "../graph/instance-data.ts";
import { EdgewiseError, type FaultPlace } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { Ids } from "./ids.ts";
import type { ReadOptions } from "./options.ts";
import type { Table } from "./table/table.ts";

export const FORMATS = [
  "json",
  "geojson",
  "graphml",
  "csv",
  "tsplib",
  "dimacs",
  "metis",
  "mtx",
  "edgelist",
  "gset",
  "orlib",
  "rail",
  "hs",
  "coo",
  "biqmac",
  "solomon",
  "vrplib",
] as const;
export type Format = (typeof FORMATS)[number];

/** What a problem takes from a body. Readers neither check nor keep what it has no use for. */
export interface Needs {
  shape: "graph" | "tour" | "sets";
  weights: "nodes" | "edges" | "sets";
  /** Top-level lists of a JSON body that the problem reads itself. */
  lists?: string[];
  /** A loop is a term of the objective, as in a QUBO. */
  loops?: boolean;
  /** The problem plans for a fleet, so no refusal sends the caller there. */
  fleet?: boolean;
}

/** What the readers tell the answer's `read`. */
export interface ReadLog {
  tables: Table[];
  /** What was taken and passed over outside any table. */
  fields: Record<string, string>;
  ignored: Set<string>;
  notes: Set<string>;
}

export interface ReadContext extends Needs {
  limits: Limits;
  options: ReadOptions;
  /** The caller named the format, so a reader may take forms that would make detection unsafe. */
  named: boolean;
  /** What the caller said of the edges of a tour, if anything. */
  directed: boolean | undefined;
  log: ReadLog;
}

/** In degrees, and NaN where an item has none. */
export interface Positions {
  lat: Float64Array;
  lon: Float64Array;
}

export interface Reading {
  data: InstanceData;
  /** Of what solutions list: nodes, cities or sets. */
  ids: Ids;
  elementIds?: Ids;
  /** The table that lists those items: one a row, or else by their ids in the column `key`. */
  items?: { table: Table; key?: number };
  positions?: Positions;
  /** For a tour's edges, if the file says so: 1 for each that is one-way, and 0 for each that is not. */
  oneWay?: Int32Array;
}

export type SetReading = Reading & { data: SetData; elementIds: Ids };

export type FormatReading = Reading & { format: Format };

/** Whether a text names a format, looks like it, is merely worth trying in it, or is surely not in it. */
export type Recognition = "named" | "likely" | "possible" | "no";

export type TextReader = (text: string, context: ReadContext) => Reading;

/** Sums and squares of numbers up to this size stay finite. */
export const LARGEST_NUMBER = 1e100;

/** `lists` hold each set's elements. */
export function setReading(lists: Adjacency, costs: Float64Array, ids: Ids, elementIds: Ids): SetReading {
  const { offsets, targets: elements } = lists;
  return {
    data: { kind: "sets", elementCount: elementIds.count, offsets, elements, costs },
    ids,
    elementIds,
  };
}

export function emptyLog(): ReadLog {
  return { tables: [], fields: {}, ignored: new Set(), notes: new Set() };
}

/** Whether the caller asked to pass over the weights of a format that has no names for its fields. */
export function isUnweighted({ options }: ReadContext): boolean {
  return options.fields?.weight === "none";
}

export function nodeLimit({ shape }: Needs): keyof Limits {
  return shape === "tour" ? "cities" : "nodes";
}

export function invalid(code: string, detail: string, place: FaultPlace = {}): EdgewiseError {
  // A detail may start with a file's name, which must keep its case.
  const sentence = detail.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
  return new EdgewiseError("invalid", code, sentence, place);
}

export function lineFault(line: number, code: string, detail: string): EdgewiseError {
  return invalid(code, detail, { line });
}

/** The line, from 1, that a position in the text is on. */
export function lineAt(text: string, position: number): number {
  const lineBreak = /\r\n?|\n/g;
  let line = 1;
  while (lineBreak.test(text) && lineBreak.lastIndex <= position) line++;
  return line;
}

/** Refuses what is very likely a mistake, unless `accept` lists the code. `detail` ends with the fix, and no full stop. */
export function doubt({ options }: ReadContext, code: string, detail: string, place: FaultPlace = {}): void {
  if (options.accept?.includes(code)) return;
  throw invalid(code, `${detail}, or set accept to "${code}" if it is meant.`, place);
}

/** A caller's value for use in a message, cut short so that an error never echoes a whole body. */
export function quote(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "object" && value !== null) return Symbol.iterator in value ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
}

/** Why these are no latitude and longitude, or null. Longitudes may run from 0 to 360 as well. */
export function degreesFault(latitude: number, longitude: number): string | null {
  if (Math.abs(latitude) > 90) return `the latitude ${latitude} is outside -90 to 90. Are the two swapped?`;
  return longitude < -180 || longitude > 360 ? `the longitude ${longitude} is outside -180 to 360.` : null;
}

/** Any JSON value as text. `String` throws on an object that has a field "toString". */
export function textOf(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
