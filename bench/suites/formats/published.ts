import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTsplibTour } from "../../../shared/formats/tsplib.ts";
import { PROBLEMS, type ProblemName, problemNamed } from "../../../shared/problems/index.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import type { Answer } from "../../../shared/solve/schemas.ts";
import { readBestKnown, readCsv } from "../../support/data.ts";
import { post, send } from "../../support/http.ts";
import type { BenchOptions } from "../../support/suite.ts";
import { type Cell, table } from "../../support/table.ts";
import { withWorker } from "../../support/worker.ts";

const FOLDERS: Record<string, ProblemName> = {
  tsplib: "tsp",
  "tsplib-atsp": "tsp",
  bhoslib: "mvc",
  "dimacs-complement": "mvc",
  "pace2019-vc": "mvc",
  networks: "mvc",
  memetracker: "mvc",
  gset: "maxcut",
  optsicom: "maxcut",
  "orlib-scp": "setcover",
  rail: "setcover",
  "pace2025-hs": "setcover",
};

const TOUR_SUFFIX = ".opt.tour";
/** The lengths of the tour 1..n that TSPLIB's documentation gives for testing distance functions. */
const PLAIN_TOURS = { pcb442: 221440, gr666: 423710, att532: 309636 };

interface Reference {
  value: number;
  proven: boolean;
}

/** Sends each public file as it is. Throws at the first that is misread, or whose answer cannot be true. */
export async function checkPublishedFiles({ data, quick }: BenchOptions): Promise<string> {
  const budgetMs = quick ? 2 : 50;
  return withWorker(async ({ url }) => {
    const rows: Cell[][] = [];
    for (const [folder, problem] of Object.entries(FOLDERS)) {
      const files = readdirSync(join(data, folder)).filter(
        (file) => !/^SOURCE|^best-known|\.tour$/.test(file),
      );
      const known = readCsv<{ file: string; value: number; proven_optimal?: boolean; proven?: boolean }>(
        data,
        folder,
        "best-known.csv",
      );
      const cases = files.map((file) => {
        const row = known.find((other) => other.file === file);
        return {
          file,
          body: readFileSync(join(data, folder, file)),
          reference: row && { value: row.value, proven: Boolean(row.proven_optimal ?? row.proven) },
        };
      });
      rows.push([folder, ...(await checkAll(`${url}/solve/${problem}?budgetMs=${budgetMs}`, cases))]);
    }
    const generated = readdirSync(join(data, "generated")).filter((file) => file.endsWith(".jsonl"));
    for (const problem of Object.keys(PROBLEMS)) {
      const cases = generated
        .filter((file) => file.startsWith(problem))
        .flatMap((file) => readGenerated(data, file));
      rows.push([`generated ${problem}`, ...(await checkAll(`${url}/solve/${problem}?budgetMs=2`, cases))]);
    }
    return [
      "### Public files",
      `Each file is posted to the Worker as it is, with no \`format\` and \`budgetMs=${budgetMs}\` (2 for the generated JSON bodies). The suite fails if an answer beats a proven optimum, or a bound excludes a known value.`,
      table(["Folder", "Instances", "Answered", "With a proven optimum", "Refused by name"], rows),
      await checkTours(url, data),
    ].join("\n\n");
  });
}

interface Case {
  file: string;
  body: Uint8Array | object;
  reference: Reference | undefined;
}

function readGenerated(data: string, file: string): Case[] {
  const lines = readFileSync(join(data, "generated", file), "utf8")
    .trim()
    .split("\n");
  return lines.map((line, at) => {
    const { instance, reference, proven } = JSON.parse(line);
    return { file: `${file}:${at + 1}`, body: instance, reference: { value: reference, proven } };
  });
}

async function checkAll(url: string, cases: Case[]): Promise<Cell[]> {
  console.error(`Posting ${cases[0].file} and ${cases.length - 1} more`);
  const refused: string[] = [];
  let proven = 0;
  for (const { file, body, reference } of cases) {
    const { status, text } = await send(url, body);
    if (status === 400 && text.includes("FIXED_EDGES_SECTION")) {
      refused.push(`${file} (\`FIXED_EDGES_SECTION\`)`);
      continue;
    }
    assert.equal(status, 200, `${file}: ${text}`);
    if (!reference) continue;
    const { problem, objective, bound }: Answer = JSON.parse(text);
    const sign = PROBLEMS[problem].sense === "min" ? 1 : -1;
    const beats = (value: number, other: number): boolean => sign * (other - value) > 1e-6 * Math.abs(other);
    assert(
      !(reference.proven && beats(objective, reference.value)),
      `${file}: ${objective} beats ${reference.value}`,
    );
    if (reference.proven) proven++;
    if (bound === null || !beats(reference.value, bound)) continue;
    assert(hasLoops(problem, body), `${file}: the bound ${bound} excludes ${reference.value}`);
  }
  return [cases.length, cases.length - refused.length, proven, refused.join(", ") || "none"];
}

/** Published covers of networks drop the loops, which force their nodes into ours. */
function hasLoops(problem: string, body: Case["body"]): boolean {
  const { data } = readInstance(problem, body);
  return (
    problem === "mvc" &&
    data.kind === "edges" &&
    data.sources.some((node, edge) => node === data.targets[edge])
  );
}

async function checkTours(url: string, data: string): Promise<string> {
  const read = (file: string): string => readFileSync(join(data, "tsplib", file), "utf8");
  const lengthOf = (text: string, tour?: number[]): number | string => {
    const instance = readInstance("tsp", text);
    const order = new Int32Array(instance.ids.count).map((_, at) =>
      tour ? instance.ids.indexOf(tour[at]) : at,
    );
    const verdict = problemNamed("tsp").check(instance, order);
    return "objective" in verdict ? verdict.objective : verdict.fault;
  };
  const optima = readBestKnown(data, "tsplib");
  const names = readdirSync(join(data, "tsplib"))
    .filter((file) => file.endsWith(TOUR_SUFFIX))
    .map((file) => file.slice(0, -TOUR_SUFFIX.length));
  for (const name of names) {
    const [text, initial] = [read(`${name}.tsp`), readTsplibTour(read(name + TOUR_SUFFIX))];
    const { answer } = await post<Answer>(`${url}/solve/tsp`, { text, initial, budgetMs: 0 });
    const optimum = optima.get(`${name}.tsp`);
    assert.deepEqual([lengthOf(text, initial), answer.objective], [optimum, optimum], name);
  }
  for (const [name, length] of Object.entries(PLAIN_TOURS))
    assert.equal(lengthOf(read(`${name}.tsp`)), length, name);
  return `All ${names.length} \`${TOUR_SUFFIX}\` files evaluate to their listed optimum, in the checker and as \`initial\` over HTTP. The tour 1..n has its documented length on ${Object.keys(PLAIN_TOURS).join(", ")}.`;
}
