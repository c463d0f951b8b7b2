import type { Models } from "../nn/model.ts";
import type { Limits } from "../support/limits.ts";
import { disjointBlocks } from "./blocks.ts";
import { eligibleCandidates } from "./eligible.ts";
import { readRequest } from "./request.ts";
import type { SelectAnswer } from "./schemas.ts";

const BLOCKS = 10;

/** Answers a parsed request to /select-columns. Start the backend first. */
export function selectColumns(body: unknown, _models: Models, limits: Limits): SelectAnswer {
  const { iteration, options, ids } = readRequest(body, limits);
  const order = eligibleCandidates(iteration);
  const blocks = disjointBlocks(iteration.candidates, order, iteration.duals.length, BLOCKS);
  const selected = [...order].filter((column) => blocks[column] < BLOCKS).slice(0, options.maxColumns);
  return {
    selected: selected.map((column) => column + options.indexBase),
    ...(ids && { ids: selected.map((column) => ids[column]) }),
    scores: Array.from(blocks, (block) => 1 - block / BLOCKS),
    model: null,
  };
}
