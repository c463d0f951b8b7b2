/** One instance, from its file to what is printed and written. It runs on the main thread or on another. */
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { startNodeBackend } from "../../../node/backend.ts";
import { writeWhole } from "../../../node/files.ts";
import { type Listed, openLine } from "../../../node/instances.ts";
import { cachedModels, modelFile, readModel } from "../../../node/models.ts";
import type { Body } from "../../../shared/formats/body.ts";
import { decodeText, isZip } from "../../../shared/formats/decode.ts";
import type { Models } from "../../../shared/nn/model.ts";
import type { ProblemName } from "../../../shared/problems/index.ts";
import type { Host } from "../../../shared/solve/clock.ts";
import { prepareRequest, resultOf } from "../../../shared/solve/request.ts";
import type { Answer } from "../../../shared/solve/schemas.ts";
import { enforceLimit, type Limits } from "../../../shared/support/limits.ts";
import { plotSolution } from "../plot.ts";
import { readInitial } from "./initial.ts";
import { summarise } from "./summary.ts";
import { type OutputKind, write } from "./writers.ts";

export interface Task
  extends Partial<Record<"initial" | "model" | "models" | "out" | "plot" | "sheet", string>> {
  problem: string;
  source: Listed | { name: string; bytes: Uint8Array };
  query: string;
  limits: Limits;
  kind?: OutputKind;
}

export interface Solved {
  answer: Answer<ProblemName>;
  printed: string;
}

export async function runTask(task: Task, host: Host): Promise<Solved> {
  const { problem, source, limits, out, plot } = task;
  const [body, { models, model }] = await Promise.all([bodyOf(task), chooseModels(task), startNodeBackend()]);
  const query = new URLSearchParams(task.query);
  if (task.kind === "csv" || task.kind === "geojson") query.set("output", task.kind);
  if (model) query.set("model", model);
  const request = prepareRequest({ problem, body, query, models, limits, host });
  if (task.initial) request.options.initial = await readInitial(task.initial, request);
  const kind = task.kind ?? request.options.output;

  const result = { ...resultOf(request), name: basename(source.name, extname(source.name)) };
  if (kind && out) await writeWhole(out, write(kind, result));
  if (plot) await plotSolution(plot, result);
  return { answer: result.answer, printed: kind && !out ? write(kind, result) : summarise(result) };
}

export async function readInstanceFile(file: string, limits: Limits): Promise<Buffer> {
  enforceLimit(limits, "bodyBytes", statSync(file).size);
  return readFile(file);
}

async function bodyOf({ source, limits, sheet, query }: Task): Promise<Body> {
  if ("line" in source) return openLine(source.line, limits).body;
  const bytes = "bytes" in source ? source.bytes : await readInstanceFile(source.file, limits);
  if (isZip(bytes))
    return (await import("../../../shared/formats/workbook.ts")).sheetAsCsv(bytes, limits, sheet);
  // No curl has stripped this text's line breaks, so a lone line is just that.
  return bytes.includes(10) ? bytes : `${decodeText(bytes, new URLSearchParams(query).get("encoding"))}\n`;
}

async function chooseModels({ model, models: folder }: Task): Promise<{ models: Models; model?: string }> {
  if (model === undefined || (model === basename(model) && model !== modelFile(model)))
    return { models: await cachedModels(folder), model };
  const own = await readModel(model);
  return { models: new Map([...(await cachedModels(folder)), [own.name, own]]), model: own.name };
}
