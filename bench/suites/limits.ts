import { Option } from "commander";
import { type Query, type Reply, send } from "../support/http.ts";
import { type Probe, withMemoryProbe } from "../support/memory-probe.ts";
import { cpuMs, memoryMb } from "../support/process.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";
import { CASES, type Case } from "./limits/cases.ts";

export const flags = [
  new Option("--only <pattern>", "the cases whose names match"),
  new Option("--budget-ms <ms>", "of each request, since memory may grow with it")
    .argParser(Number)
    .default(1000),
];

const HEADER = [
  "Request",
  "Body, MB",
  "Answer",
  "CPU ms, a tenth",
  "CPU ms",
  "`usedMs`",
  "Added MB, a tenth",
  "Added MB, four together",
  "Peak MB, four together",
  "Process MB",
];

export async function run({
  quick,
  only = "",
  budgetMs,
}: BenchOptions & { only?: string; budgetMs: number }): Promise<string> {
  const cases = CASES.filter(({ name }, at) => new RegExp(only).test(name) && (!quick || at % 6 === 0));
  const rows: Cell[][] = [];
  await withMemoryProbe("peaks", async (probe) => {
    for (const each of cases) {
      const row = await measure(each, probe, budgetMs);
      console.error(table(HEADER, [row]).split("\n")[2]);
      rows.push(row);
    }
  });
  const highest = Math.max(...rows.map((row) => Number(row[HEADER.indexOf("Peak MB, four together")])));
  return `Each request is as large as the Worker's limits allow, and has a budget of ${budgetMs} ms (100 at a tenth of the
size). CPU is that of a new Worker, compilation included. Peak is the JavaScript heap, buffers and wasm memory that
survive a full collection, sampled every few megabytes in one Worker that serves the rows in turn. Process is the whole
of workerd after one such request, with the garbage that nothing makes it collect on a machine without a cap.

The \`learned\` rows are as large as \`learnedMs\` and \`learnedNodes\` allow, and are sent singly, since their bodies are small.
The highest peak is ${highest.toFixed(0)} MB.

${table(HEADER, rows)}`;
}

async function measure(each: Case, probe: Probe, fullMs: number): Promise<Cell[]> {
  const ask = (url: string, body: Buffer, budgetMs: number) =>
    send(url + each.path, body, queryOf(each, budgetMs));
  const { tenth, full, reply, ...plain } = await withWorker(async ({ url, pid }) => {
    const timed = async (body: Buffer, budgetMs: number) => {
      const before = cpuMs(pid);
      return { ...(await ask(url, body, budgetMs)), cpu: cpuMs(pid) - before };
    };
    for (let share = 1; ; ) {
      const full = bytesOf(each, share);
      const reply = await timed(full, fullMs);
      if (reply.status === 413 && each.shrinks) {
        const [, limit = 4, needed = 5] = /is (\d+).*at least (\d+)/.exec(reply.text) ?? [];
        // The cost is at most quadratic, so this closes in on the limit from above.
        share *= 0.97 * Math.sqrt(Number(limit) / Number(needed));
        continue;
      }
      const tenth = bytesOf(each, share / 10);
      return { full, tenth, reply, process: memoryMb(pid).peak, tenthCpu: (await timed(tenth, 100)).cpu };
    }
  });
  const small = await probe.measure(() => ask(probe.url, tenth, 100));
  const together = await probe.measure(async () => {
    // They solve one after another, so a small budget for three of them saves time and no memory.
    const budgets = each.learned ? [0] : [fullMs, 1, 1, 1];
    const replies = await Promise.all(budgets.map((budgetMs) => ask(probe.url, full, budgetMs)));
    if (replies[0].text !== reply.text) throw new Error(`${each.name} had another answer in company.`);
    replies.forEach(describe);
  });
  return [
    each.name,
    full.length / 1e6,
    describe(reply),
    plain.tenthCpu,
    reply.cpu,
    JSON.parse(reply.text).usedMs ?? "",
    small.peak - small.rest,
    together.peak - small.rest,
    together.peak,
    plain.process,
  ];
}

function queryOf({ path, learned, query }: Case, budgetMs: number): Query {
  if (learned) return { method: "learned" };
  return path === "/select-columns" ? {} : { budgetMs, ...query };
}

function bytesOf({ body }: Case, share: number): Buffer {
  const made = body(share);
  return Buffer.from(typeof made === "string" ? made : JSON.stringify(made));
}

function describe({ status, text }: Reply): string {
  const { solution, selected, detail } = JSON.parse(text);
  if (status === 200) return `${(solution ?? selected).length} chosen`;
  if (status === 413) return `413 ${/"(\w+)"/.exec(detail)?.[1]}`;
  if (status === 422) return "422 none found";
  throw new Error(`The Worker answered ${text}`);
}
