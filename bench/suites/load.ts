import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { Random } from "../../shared/support/random.ts";
import { post, send } from "../support/http.ts";
import { type Probe, withMemoryProbe } from "../support/memory-probe.ts";
import { cpuMs, memoryMb } from "../support/process.ts";
import { type RunningService, withNodeServer } from "../support/service.ts";
import { GRAPHS, times } from "../support/shapes.ts";
import { median, quantile } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { gzippedBundleBytes, withWorker } from "../support/worker.ts";
import { HUNDRED_NODES, MIX } from "./load/mix.ts";

const AT_ONCE = 32;
const STAGES = 5;

export async function run({ quick }: BenchOptions): Promise<string> {
  const count = quick ? 2000 : 20_000;
  const starts: number[] = [];
  for (let start = 0; start < 7; start++) starts.push(await withWorker(async ({ startMs }) => startMs));
  const costs = await smallRequests(quick ? 30 : 200);
  const worker = await withMemoryProbe("rest", (probe) => mixedLoad(probe, count));
  const [node, busy] = await withNodeServer(async (service) => [
    await mixedLoad(service, count),
    await saturate(service),
  ]);
  return `The Worker's bundle is ${Math.round((await gzippedBundleBytes()) / 1000)} KB gzipped. From launching workerd until it
listens, with the wasm backend and every model loaded, takes ${median(starts).toFixed(0)} ms (median of ${starts.length}).

### CPU of small requests

Milliseconds of the whole workerd process, HTTP, the log line and background compilation included. The first request
to a new isolate runs code that is not compiled yet.

${table(["Request", "First", "Median of the next 10", "Median after that", "95th percentile"], costs)}

### ${count.toLocaleString("en-US")} valid and invalid requests, ${AT_ONCE} at a time

An answer differs if its status or any byte is not that of the same request sent alone. The client shares the machine.
Live memory is what survives a full collection: heap, buffers and wasm memory.

${table(
  [
    "Server",
    "Requests a second",
    "Median ms",
    "99th percentile",
    "5xx",
    "Answers that differ",
    "Process MB after each fifth",
    "Of that, live",
  ],
  [
    ["Worker", ...worker],
    ["Node", ...node],
  ],
)}

### The Node server with more work than it can take

${table(["Sent at once", "Answered", "503", "Cores in use", "Slowest /health, ms"], [busy])}`;
}

async function smallRequests(repeats: number): Promise<Cell[][]> {
  const calls: [string, string, object][] = [
    ["One edge: routing, validation and the answer", "/solve/mvc", { edges: [[1, 2]], budgetMs: 0 }],
    ...Object.entries(HUNDRED_NODES).map(([problem, body]): [string, string, object] => [
      `${problem}, 100 nodes, \`budgetMs: 5\``,
      `/solve/${problem}`,
      { ...body, budgetMs: 5 },
    ]),
  ];
  const rows: Cell[][] = [];
  for (const [name, path, body] of calls) {
    await withWorker(async ({ url, pid }) => {
      const costs: number[] = [];
      for (let seed = 0; seed <= repeats; seed++) {
        const before = cpuMs(pid);
        await post(url + path, { ...body, seed });
        // Linux books a thread's time when it stops running.
        await setTimeout(1);
        costs.push(cpuMs(pid) - before);
      }
      const later = costs.slice(11);
      rows.push([name, costs[0], median(costs.slice(1, 11)), median(later), quantile(later, 0.95)]);
    });
  }
  return rows;
}

async function mixedLoad(
  { url, pid, measure }: RunningService & Partial<Probe>,
  count: number,
): Promise<Cell[]> {
  const alone: string[] = [];
  for (const { path, body, status } of MIX) {
    const reply = await send(url + path, body);
    if (reply.status !== status) throw new Error(`${path} should give ${status}: ${reply.text}`);
    alone.push(reply.text);
  }
  const random = new Random(0);
  const latencies: number[] = [];
  const memory: string[] = [];
  const live: string[] = [];
  let [failed, different, sent] = [0, 0, 0];
  const caller = async (until: number) => {
    while (sent < until) {
      sent++;
      const pick = random.below(MIX.length);
      const { status, text, ms } = await send(url + MIX[pick].path, MIX[pick].body);
      latencies.push(ms);
      if (status >= 500) failed++;
      if (status !== MIX[pick].status || text !== alone[pick]) different++;
    }
  };
  const start = performance.now();
  for (let stage = 1; stage <= STAGES; stage++) {
    const act = () => Promise.all(times(AT_ONCE, () => caller((count * stage) / STAGES)));
    if (measure) live.push((await measure(act)).rest.toFixed(1));
    else await act();
    memory.push(memoryMb(pid).now.toFixed(0));
  }
  const rate = count / ((performance.now() - start) / 1000);
  return [
    rate,
    median(latencies),
    quantile(latencies, 0.99),
    failed,
    different,
    memory.join(", "),
    live.join(", "),
  ];
}

async function saturate({ url, pid }: RunningService): Promise<Cell[]> {
  const count = 48 + availableParallelism();
  const body = JSON.stringify({ edges: GRAPHS.random(300).edges, budgetMs: 100 });
  const [start, before] = [performance.now(), cpuMs(pid)];
  const health = () => fetch(`${url}/health`).then((response) => response.text());
  await health();
  const all = Promise.all(times(count, () => send(`${url}/solve/maxcut`, body)));
  let slowest = 0;
  while (!(await Promise.race([all, setTimeout(50)]))) {
    const asked = performance.now();
    await health();
    slowest = Math.max(slowest, performance.now() - asked);
  }
  const statuses = (await all).map(({ status }) => status);
  const having = (wanted: number) => statuses.filter((status) => status === wanted).length;
  return [count, having(200), having(503), (cpuMs(pid) - before) / (performance.now() - start), slowest];
}
