import type { InstanceData } from "../graph/instance-data.ts";
import { EdgewiseError, type FaultPlace } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { Ids } from "./ids.ts";

export const FORMATS = [
  "json",
  "tsplib",
  "dimacs",
  "metis",
  "mtx",
  "edgelist",
  "gset",
  "csv",
  "orlib",
  "rail",
  "hs",
] as const;
export type Format = (typeof FORMATS)[number];

/** What a problem takes from a body. Readers neither check nor keep what it has no use for. */
export interface Needs {
  shape: "graph" | "tour" | "sets";
  weights: "nodes" | "edges" | "sets";
}

export interface ReadContext extends Needs {
  limits: Limits;
  /** The caller named the format, so a reader may take forms that would make detection unsafe. */
  named: boolean;
  /** What the caller said of the edges of a tour, if anything. */
  directed: boolean | undefined;
}

export interface Reading {
  data: InstanceData;
  /** Of what solutions list: nodes, cities or sets. */
  ids: Ids;
  elementIds?: Ids;
}

/** Whether a text names a format, is worth trying in it, or is surely not in it. */
export type Recognition = "named" | "possible" | "no";

export type TextReader = (text: string, context: ReadContext) => Reading;

/** Sums and squares of numbers up to this size stay finite. */
export const LARGEST_NUMBER = 1e100;

/** What an edge's weight may be called. */
export const WEIGHT_NAMES = ["weight", "cost", "distance", "dist", "length"];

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
