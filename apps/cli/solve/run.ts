import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { startNodeBackend } from "../../../node/backend.ts";
import { writeWhole } from "../../../node/files.ts";
import { loadModels, modelFile, readModel } from "../../../node/models.ts";
import { invalid } from "../../../shared/formats/reading.ts";
import type { Models } from "../../../shared/nn/model.ts";
import { answerOf, prepareRequest, runRequest } from "../../../shared/solve/request.ts";
import { enforceLimit, type Limits, NODE_LIMITS } from "../../../shared/support/limits.ts";
import { readLimits } from "../../api/settings.ts";
import { checkOutputPath, checkPlotPath } from "../output.ts";
import { plotSolution } from "../plot.ts";
import { readInitial } from "./initial.ts";
import { summarise } from "./summary.ts";
import { type OutputKind, WRITERS } from "./writers.ts";

export type SolveFlags = Partial<
  Record<OutputKind | "open", true> & Record<"initial" | "model" | "models" | "out" | "plot", string>
>;

/** The search holds the thread, so a long one is announced instead of drawn as a bar. */
const SILENT_MS = 2000;

export async function runSolve(
  problem: string,
  file: string | undefined,
  flags: SolveFlags,
  query: URLSearchParams,
): Promise<void> {
  const limits = readLimits(process.env, NODE_LIMITS);
  const kind = outputKind(problem, flags);
  if (flags.out) checkOutputPath(flags.out, file);
  if (flags.plot) checkPlotPath(flags.plot, file);
  if (flags.plot && flags.out && resolve(flags.plot) === resolve(flags.out)) {
    throw invalid("invalid-option", "Give --out and --plot different files.");
  }
  const [body, { models, model }] = await Promise.all([
    readBody(file, limits),
    chooseModels(flags),
    startNodeBackend(),
  ]);

  if (model) query.set("model", model);
  const request = prepareRequest({ problem, body, query, models, limits });
  if (flags.initial) request.options.initial = await readInitial(flags.initial, request);
  const plannedMs = request.options.budgetMs ?? 0;
  if (plannedMs > SILENT_MS && request.options.method !== "learned")
    console.error(`Searching for up to about ${Math.round(plannedMs / 1000)} s`);
  const outcome = runRequest(request);

  const result = {
    ...request,
    solution: outcome.solution,
    answer: answerOf(request, outcome),
    name: file ? basename(file, extname(file)) : "stdin",
  };
  if (kind && flags.out) await writeWhole(flags.out, WRITERS[kind](result));
  process.stdout.write(kind && !flags.out ? WRITERS[kind](result) : summarise(result));
  if (flags.plot) await plotSolution(flags.plot, result);
}

function outputKind(problem: string, flags: SolveFlags): OutputKind | undefined {
  const kinds = Object.keys(WRITERS) as OutputKind[];
  const extension = extname(flags.out ?? "").toLowerCase();
  const kind = kinds.find((name) => flags[name]) ?? kinds.find((name) => extension === `.${name}`);
  if (flags.out && !kind)
    throw invalid("invalid-option", "End --out in .json, .csv or .tour, or add --json, --csv or --tour.");
  if (kind === "tour" && problem !== "tsp")
    throw invalid("invalid-option", "Only tsp has a tour to write. Use JSON or CSV.");
  return kind;
}

async function readBody(file: string | undefined, limits: Limits): Promise<Uint8Array> {
  if (file === undefined && process.stdin.isTTY) {
    throw invalid("empty-body", "Name an instance file, or pipe one in. See edgewise solve --help.");
  }
  if (file !== undefined) {
    const stats = statSync(file);
    if (stats.isDirectory()) throw invalid("empty-body", `${file} is a folder. Name an instance file.`);
    enforceLimit(limits, "bodyBytes", stats.size);
  }
  const bytes = await (file === undefined ? buffer(readStandardInput(limits)) : readFile(file));
  // No curl has stripped this text's line breaks, so a lone line is just that.
  return bytes.includes("\n") ? bytes : Buffer.concat([bytes, Buffer.from("\n")]);
}

async function* readStandardInput(limits: Limits): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    enforceLimit(limits, "bodyBytes", size);
    yield chunk;
  }
}

async function chooseModels({
  model,
  models: folder,
}: SolveFlags): Promise<{ models: Models; model?: string }> {
  if (model === undefined || (model === basename(model) && model !== modelFile(model)))
    return { models: await loadModels(folder), model };
  const own = await readModel(model);
  return { models: new Map([[own.name, own]]), model: own.name };
}
