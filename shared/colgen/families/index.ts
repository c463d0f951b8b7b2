import type { BaselineSettings } from "../baseline.ts";
import type { ColumnProblem } from "../column.ts";
import type { Removal } from "../loop.ts";
import type { PaperSettings } from "../strategies.ts";
import { generateTimetable } from "./crew/generate.ts";
import { crewProblem } from "./crew/problem.ts";
import { generateCutting } from "./cutting/instance.ts";
import { cuttingProblem } from "./cutting/problem.ts";
import { generateRouting } from "./vrptw/generate.ts";
import { routingProblem } from "./vrptw/problem.ts";

export interface Family {
  /** `size` counts customers, trips or item types. */
  generate(size: number, seed: number): ColumnProblem;
  paper: PaperSettings;
  /** The removal rule that every strategy gets. */
  removal: Removal;
  baseline: BaselineSettings;
}

export const FAMILIES = {
  vrptw: {
    generate: (size, seed): ColumnProblem => routingProblem(generateRouting(size, seed)),
    paper: { blocks: 35, shortlistBlocks: 50, smallPool: 150, extraShare: 1 },
    // Keeping fewer is a little faster on small instances, but can stall a large one.
    removal: { above: 6, downTo: 3 },
    baseline: { blocks: 10, smoothing: 0.9, centre: "last" },
  },
  crew: {
    generate: (size, seed) => crewProblem(generateTimetable(size, seed)),
    paper: { blocks: 4, shortlistBlocks: 14, smallPool: 100, extraShare: 0.5 },
    removal: { above: 2, downTo: 1.5 },
    baseline: { blocks: 10, smoothing: 0.6, centre: "best" },
  },
  // The paper has no cutting stock; these follow its settings for crews.
  cutting: {
    generate: (size, seed) => cuttingProblem(generateCutting(size, seed)),
    paper: { blocks: 4, shortlistBlocks: 14, smallPool: 20, extraShare: 0.5 },
    removal: { above: 3, downTo: 2 },
    baseline: { blocks: 10, smoothing: 0.6, centre: "best" },
  },
} satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;
