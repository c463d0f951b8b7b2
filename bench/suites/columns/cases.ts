import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import { cuttingProblem } from "../../../shared/colgen/families/cutting/problem.ts";
import { readCutting } from "../../../shared/colgen/families/cutting/read.ts";
import { FAMILIES, type Family } from "../../../shared/colgen/families/index.ts";
import { narrowWindows } from "../../../shared/colgen/families/vrptw/instance.ts";
import { routingProblem } from "../../../shared/colgen/families/vrptw/problem.ts";
import { readRouting } from "../../../shared/colgen/families/vrptw/read.ts";
import { TRANSFER_FAMILIES } from "../../families/index.ts";
import type { BenchOptions } from "../../support/suite.ts";

const WINDOW = 100;
/** Neither the baseline's tuning nor the selector's training uses these. */
export const UNSEEN_SEEDS = [9001, 9002, 9003, 9004, 9005];

export interface Case {
  name: string;
  problem(): ColumnProblem;
}

/** Instances that share a row of a table. */
export interface Group {
  title: string;
  family: Family;
  cases: Case[];
  timeLimitMs: number;
}

export function benchmarkGroups({ data, quick }: BenchOptions) {
  const fromFiles = (
    title: string,
    family: Family,
    files: string[],
    read: (text: string) => ColumnProblem,
  ) => ({
    title,
    family,
    cases: files.slice(0, quick ? 2 : undefined).map((file) => ({
      name: basename(file),
      problem: () => read(readFileSync(join(data, `${file}.txt`), "utf8")),
    })),
    timeLimitMs: 40_000,
  });
  const routes = (customers: number, numbers: number[]) =>
    fromFiles(
      `Routing, ${customers} customers`,
      FAMILIES.vrptw,
      numbers.map((number) => `homberger-${customers}/R2_${customers / 100}_${number}`),
      (text) => routingProblem(narrowWindows(readRouting(text), WINDOW)),
    );
  const seeds = UNSEEN_SEEDS.slice(0, quick ? 2 : undefined);
  const stock = [
    ...["BPP13", "BPP14", "BPP40"].map((name) => `bpplib-hard28/Hard28_${name}`),
    ...["01", "02"].map((name) => `bpplib-falkenauer/Falkenauer_T/Falkenauer_t501_${name}`),
  ];
  return {
    routing: routes(200, [2, 3, 1, 4, 6]),
    largeRouting: { ...routes(400, quick ? [] : [2]), timeLimitMs: 100_000 },
    crew: generatedGroup("Crews, # trips", FAMILIES.crew, quick ? 80 : 150, seeds),
    cutting: fromFiles("Cutting stock", FAMILIES.cutting, stock, (text) => cuttingProblem(readCutting(text))),
    colouring: generatedGroup("Colouring, # nodes", TRANSFER_FAMILIES.colouring, quick ? 150 : 300, seeds),
    assignment: generatedGroup("Assignment, # jobs", TRANSFER_FAMILIES.assignment, quick ? 100 : 200, seeds),
  } satisfies Record<string, Group>;
}

/** The size takes the place of the # in `pattern`. */
export function generatedGroup(pattern: string, family: Family, size: number, seeds: number[]): Group {
  const cases = seeds.map((seed) => ({ name: `seed ${seed}`, problem: () => family.generate(size, seed) }));
  return { title: pattern.replace("#", String(size)), family, cases, timeLimitMs: 30_000 };
}
