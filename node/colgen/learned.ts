import type { Strategy } from "../../shared/colgen/strategy.ts";
import type { SelectAnswer, SelectRequest } from "../../shared/columns/request/schemas.ts";
import { selectColumns } from "../../shared/columns/select.ts";
import type { Models } from "../../shared/nn/model.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { startNodeBackend } from "../backend.ts";
import { loadModels } from "../models.ts";
import { remoteSelector } from "./remote.ts";

export interface LearnedOptions extends Pick<SelectRequest, "model" | "method"> {
  /** The root of a service to ask. Without it, the code behind the route runs in this process. */
  url?: string;
  /** For a service that wants a key. */
  key?: string;
  /** For this process. The shipped models by default. */
  models?: Models;
  /** Which advice to ask for and follow. */
  advice?: "all" | "duals" | "drop" | "none";
}

/** GNN-S and its successors. It keeps nothing between calls, so one serves any number of runs. */
export async function learnedStrategy(options: LearnedOptions = {}): Promise<Strategy> {
  const { url, key, model, method, advice = "all" } = options;
  const ask = url === undefined ? await localSelector(options.models) : remoteSelector(url, key);
  return async (request) => {
    const body = {
      ...request,
      state: request.state as string | undefined,
      model,
      method,
      advise: advice !== "none",
      ...(advice === "drop" && { skipSolves: false }),
    };
    const { selected, pricingDuals, blend, drop, next, bound, state } = await ask(body);
    return {
      selected,
      state,
      bound,
      ...(advice !== "drop" && { pricingDuals, blend, next }),
      ...(advice !== "duals" && { drop }),
    };
  };
}

async function localSelector(given?: Models): Promise<(body: SelectRequest) => SelectAnswer> {
  await startNodeBackend();
  const models = given ?? (await loadModels());
  return (body) => selectColumns(body, models, NODE_LIMITS);
}
