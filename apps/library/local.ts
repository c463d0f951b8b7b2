/** What the library's calls need in the thread that runs them. */
import { startNodeBackend } from "../../node/backend.ts";
import { cachedModels } from "../../node/models.ts";
import type { Body } from "../../shared/formats/body.ts";
import type { Models } from "../../shared/nn/model.ts";
import { writeResult } from "../../shared/results/index.ts";
import type { Host } from "../../shared/solve/clock.ts";
import { prepareRequest, resultOf } from "../../shared/solve/request.ts";
import { type Limits, NODE_LIMITS } from "../../shared/support/limits.ts";
import { readLimits } from "../api/settings.ts";
import type { Setup } from "./setup.ts";

export async function prepare({ models, limits }: Setup): Promise<{ models: Models; limits: Limits }> {
  const [loaded] = await Promise.all([cachedModels(models), startNodeBackend()]);
  return { models: loaded, limits: limits ? readLimits({ LIMITS: limits }, NODE_LIMITS) : NODE_LIMITS };
}

export async function solveHere(
  { setup, ...call }: { problem: string; body: Body; options: object; setup: Setup },
  host: Host,
): Promise<unknown> {
  const request = prepareRequest({ ...call, ...(await prepare(setup)), host });
  const { output = "json" } = request.options;
  const result = resultOf(request);
  if (output === "json") return result.answer;
  const text = writeResult(output, result);
  return output === "csv" ? text : JSON.parse(text);
}
