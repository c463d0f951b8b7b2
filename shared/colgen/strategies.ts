/** The strategies that Morabit, Desaulniers and Lodi compare in "Machine-Learning-Based Column Selection for Column Generation" (2021). */
import type { Highs } from "highs";
import { Random } from "../support/random.ts";
import { inDisjointBlocks } from "./blocks.ts";
import { expertChoice, stillImproving } from "./expert.ts";
import type { Strategy } from "./strategy.ts";

/** The paper's settings for one family. */
export interface PaperSettings {
  /** Disjoint blocks that NO-S adds. */
  blocks: number;
  /** Disjoint blocks that the selectors choose from. */
  shortlistBlocks: number;
  /** A pool smaller than this is added whole. */
  smallPool: number;
  /** Of the rejected columns that still price out, the share that MILP-S adds. */
  extraShare: number;
}

const addAll: Strategy = async ({ candidates }) => ({ selected: [...candidates.keys()] });

/** Shows `strategy` only the candidates in the first disjoint blocks, and adds small pools whole. */
function fromShortlist(strategy: Strategy, paper: PaperSettings): Strategy {
  return async (request) => {
    if (request.candidates.length < paper.smallPool) return addAll(request);
    const shortlist = inDisjointBlocks(request, paper.shortlistBlocks);
    const candidates = shortlist.map((position) => request.candidates[position]);
    const selection = await strategy({ ...request, candidates });
    return { ...selection, selected: Array.from(selection.selected, (position) => shortlist[position]) };
  };
}

/** NO-S. */
export function noSelection(paper: PaperSettings): Strategy {
  return fromShortlist(addAll, { ...paper, shortlistBlocks: paper.blocks });
}

/** Sort-S: the `count` best by reduced cost. */
export function sortSelection(paper: PaperSettings, count: number): Strategy {
  return fromShortlist(
    async ({ candidates }) => ({ selected: [...candidates.keys()].slice(0, count) }),
    paper,
  );
}

/** Rand-S: `count` at random. */
export function randomSelection(paper: PaperSettings, count: number, seed: number): Strategy {
  const random = new Random(seed);
  return fromShortlist(
    async ({ candidates }) => ({ selected: random.shuffle([...candidates.keys()]).slice(0, count) }),
    paper,
  );
}

/** MILP-S: the expert's choice and its extra columns. */
export function expertSelection(highs: Highs, paper: PaperSettings): Strategy {
  return fromShortlist(async (request) => {
    const chosen = expertChoice(highs, request);
    const rejected = stillImproving(highs, request, chosen);
    const extra = rejected.slice(0, Math.ceil(paper.extraShare * rejected.length));
    // On a degenerate master no candidate may lower the objective, and the loop must still move on.
    return { selected: [...new Set([0, ...chosen, ...extra])] };
  }, paper);
}
