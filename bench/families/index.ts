import type { Family } from "../../shared/colgen/families/index.ts";
import { assignmentProblem, generateAgents } from "./assignment.ts";
import { colouringProblem, generateGraph } from "./colouring.ts";

const paper = { blocks: 4, shortlistBlocks: 14, smallPool: 20, extraShare: 0.5 };

/** Families that no shipped model is trained on. `size` counts nodes or jobs. */
export const TRANSFER_FAMILIES = {
  colouring: {
    generate: (size, seed) => colouringProblem(generateGraph(size, seed)),
    paper,
    removal: { above: 3, downTo: 2 },
    baseline: { blocks: 10, smoothing: 0, centre: "last" },
  },
  assignment: {
    generate: (size, seed) => assignmentProblem(generateAgents(size, seed)),
    paper,
    removal: { above: 3, downTo: 2 },
    baseline: { blocks: 30, smoothing: 0.6, centre: "last" },
  },
} satisfies Record<string, Family>;
