/** The sets of instances with reference values. bench/sets lists them, one file a problem. */
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PROBLEMS, type ProblemName } from "../../shared/problems/index.ts";
import { readCsv } from "./data.ts";

export interface InstanceSet {
  name: string;
  title: string;
  problem: ProblemName;
  budgetMs: number;
  /** A tighter budget, which gets a row of its own. */
  tightMs?: number;
  /** `data` is the folder of benchmark data. */
  load(data: string): Promise<Case[]>;
}

export interface Case {
  /** The file's name, which tells a peer its format. */
  file: string;
  body(): Uint8Array;
  query: Record<string, string>;
  bestKnown: number;
  proven: boolean;
}

export interface Instance extends Case {
  set: InstanceSet;
}

interface Reference {
  file: string;
  value: number;
  proven?: boolean;
  proven_optimal?: boolean;
  kind?: string;
}

/** The files of one folder that its best-known.csv lists, or those of them that `keep` takes. */
export function published(
  folder: string,
  query: Case["query"] | ((file: string) => Case["query"]),
  keep: (reference: Reference) => boolean = () => true,
): InstanceSet["load"] {
  return async (data) =>
    readCsv<Reference>(data, folder, "best-known.csv")
      .filter(keep)
      .map(({ file, value, proven, proven_optimal }) => ({
        file,
        body: () => readFileSync(join(data, folder, file)),
        query: typeof query === "function" ? query(file) : query,
        bestKnown: value,
        proven: proven ?? proven_optimal ?? false,
      }));
}

/** Keeps the files whose name's first number, such as a count of cities, lies in this range. */
export function numbered(least: number, most: number): (reference: Reference) => boolean {
  return ({ file }) => {
    const number = Number(/\d+/.exec(file) ?? 0);
    return number >= least && number <= most;
  };
}

/** The shapes of tools/shapes.mjs, beside the data folder, whose names match. Their references are for seed 1. */
export function shapes(names: RegExp): InstanceSet["load"] {
  return async (data) => {
    const tool = await import(pathToFileURL(resolve(data, "../tools/shapes.mjs")).href);
    return readCsv<{ shape: string; reference: number; kind: string }>(data, "shapes.csv")
      .filter(({ shape }) => names.test(shape))
      .map(({ shape, reference, kind }) => ({
        file: `${shape}.json`,
        body: () => Buffer.from(JSON.stringify(tool.shapes[shape](tool.generator(1))[1])),
        query: {},
        bestKnown: reference,
        proven: kind === "optimum",
      }));
  };
}

export async function allSets(): Promise<InstanceSet[]> {
  const folder = new URL("../sets/", import.meta.url);
  const files = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
  return files.flatMap((file) => file.SETS);
}

/** At most `most` of them, evenly spaced. */
export async function instancesOf(set: InstanceSet, data: string, most: number): Promise<Instance[]> {
  const all = await set.load(data);
  const count = Math.min(all.length, most);
  return Array.from({ length: count }, (_, at) => ({
    ...all[Math.floor(((at + 0.5) * all.length) / count)],
    set,
  }));
}

/** How far a value falls short of the best known, in percent. */
export function gapPercent({ set, bestKnown }: Instance, value: number): number {
  const shortfall = PROBLEMS[set.problem].sense === "max" ? bestKnown - value : value - bestKnown;
  // Sums of distances in tenths differ in their last digits.
  return Math.abs(shortfall / bestKnown) < 1e-12 ? 0 : (100 * shortfall) / Math.abs(bestKnown);
}
