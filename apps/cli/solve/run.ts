import { extname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { filesOf, holdsMany } from "../../../node/instances.ts";
import { NODE_HOST } from "../../../node/watched.ts";
import { invalid } from "../../../shared/formats/reading.ts";
import { enforceLimit, type Limits, NODE_LIMITS } from "../../../shared/support/limits.ts";
import { readLimits } from "../../api/settings.ts";
import { checkOutputPath, checkPlotPath } from "../output.ts";
import { readInstanceFile, runTask, type Task } from "./task.ts";
import { OUTPUT_KINDS, type OutputKind } from "./writers.ts";

export type SolveFlags = Partial<Record<OutputKind | "open", true>> &
  Pick<Task, "initial" | "model" | "models" | "out" | "plot" | "sheet"> & {
    timeLimit?: number;
    output?: OutputKind;
  };

/** A longer search gets a thread of its own, which takes a tenth of a second to start. */
const BRIEF_MS = 1000;

export async function runSolve(
  problem: string,
  paths: string[],
  flags: SolveFlags,
  query: URLSearchParams,
): Promise<void> {
  const limits = readLimits(process.env, NODE_LIMITS);
  const { initial, model, models, out, plot, sheet } = flags;
  const kind = outputKind(problem, flags);
  const common = { problem, query: String(query), limits, kind, initial, model, models, out, plot, sheet };
  if (paths.length > 1 || paths.some(holdsMany)) {
    if (initial || plot || kind === "tour" || kind === "geojson")
      throw invalid(
        "invalid-option",
        "--initial, --plot, --tour and --geojson are for one instance at a time.",
      );
    const files = paths.flatMap(filesOf);
    if (out) for (const file of files) checkOutputPath(out, file);
    return (await import("./batch.ts")).runBatch(files, common);
  }

  const file = paths[0] === "-" ? undefined : paths[0];
  if (out) checkOutputPath(out, file);
  if (plot) checkPlotPath(plot, file);
  if (plot && out && resolve(plot) === resolve(out))
    throw invalid("invalid-option", "Give --out and --plot different files.");
  const bytes = await (file === undefined
    ? buffer(readStandardInput(limits))
    : readInstanceFile(file, limits));
  const task = { ...common, source: { name: file ?? "stdin", bytes } };
  const mayBeLong = ["budgetMs", "timeLimitMs"].some(
    (name) => Number(query.get(name)) > BRIEF_MS || bytes.includes(`"${name}"`),
  );
  const { printed } = await (mayBeLong
    ? (await import("./threads.ts")).solveWatched(task)
    : runTask(task, NODE_HOST));
  process.stdout.write(printed);
}

function outputKind(problem: string, flags: SolveFlags): OutputKind | undefined {
  const extension = extname(flags.out ?? "")
    .toLowerCase()
    .replace(/^\.(jsonl|ndjson)$/, ".json");
  const kind =
    OUTPUT_KINDS.find((name) => flags[name]) ??
    flags.output ??
    OUTPUT_KINDS.find((name) => extension === `.${name}`);
  if (flags.out && !kind)
    throw invalid(
      "invalid-option",
      "End --out in .json, .csv, .geojson or .tour, or name the kind with its flag.",
    );
  if (kind === "tour" && problem !== "tsp")
    throw invalid("invalid-option", "Only tsp has a tour to write. Use JSON or CSV.");
  return kind;
}

async function* readStandardInput(limits: Limits): AsyncIterable<Buffer> {
  if (process.stdin.isTTY)
    throw invalid("empty-body", "Name an instance file, or pipe one in. See edgewise solve --help.");
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    enforceLimit(limits, "bodyBytes", size);
    yield chunk;
  }
}
