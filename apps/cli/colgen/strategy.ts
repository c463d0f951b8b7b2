import { basename } from "node:path";
import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import type { Family } from "../../../shared/colgen/families/index.ts";
import {
  expertSelection,
  noSelection,
  randomSelection,
  sortSelection,
} from "../../../shared/colgen/strategies.ts";
import type { Strategy } from "../../../shared/colgen/strategy.ts";
import { invalid } from "../../../shared/formats/reading.ts";
import type { ColgenFlags } from "./flags.ts";

const DEFAULT_COUNT = 50;

export async function chooseStrategy({ paper, baseline }: Family, flags: ColgenFlags): Promise<Strategy> {
  const { count = DEFAULT_COUNT } = flags;
  switch (flags.strategy) {
    case "gnn":
      return networkStrategy(flags);
    case "baseline":
      return baselineSelection(baseline);
    case "none":
      return noSelection(paper);
    case "milp":
      return expertSelection(await loadHighs(), paper);
    case "sort":
      return sortSelection(paper, count);
    case "random":
      return randomSelection(paper, count, flags.seed);
  }
}

async function networkStrategy({ url, model, advice: advised }: ColgenFlags): Promise<Strategy> {
  const { learnedStrategy } = await import("../../../node/colgen/learned.ts");
  const advice = advised ? "all" : "none";
  if (model === undefined || model === basename(model)) {
    return learnedStrategy({ url, key: process.env.EDGEWISE_KEY, model, advice });
  }
  if (url !== undefined)
    throw invalid("invalid-option", "With --url, --model is a name from the service's /models.");
  const { readModel } = await import("../../../node/models.ts");
  const own = await readModel(model);
  return learnedStrategy({ models: new Map([[own.name, own]]), model: own.name, advice });
}
