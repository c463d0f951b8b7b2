import { isDeepStrictEqual } from "node:util";
import { Option } from "commander";
import { runJob } from "../../apps/api/job.ts";
import { type Answer, selectColumns, solve } from "../../apps/library/index.ts";
import { loadModels } from "../../node/models.ts";
import type { Models } from "../../shared/nn/model.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { send } from "../support/http.ts";
import { type RunningService, runCommand, withNodeServer } from "../support/service.ts";
import { median } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";
import { type Case, FILES, SIZES, VARIANTS } from "./sweep/cases.ts";
import { type Clock, cpuClock, wallClock } from "./sweep/clock.ts";
import { profileStages, type Stage } from "./sweep/stages.ts";
import { timeTraining } from "./sweep/training.ts";

export const flags = [
  new Option("--only <pattern>", "the cases whose names match"),
  new Option("--cpu", "count CPU time instead of wall time, for a machine that is busy"),
];

interface Bench {
  clock: Clock;
  models: Models;
  worker: RunningService;
  node: RunningService;
}

const STAGES: Stage[] = ["read", "validate", "start", "features", "network", "bound", "search", "write"];
const HEADER = [
  "Request",
  "Size",
  "`usedMs`",
  "Library",
  "Worker",
  "Node",
  "CLI",
  "Quality",
  ...STAGES,
  "kernels",
  "with features",
];

export async function run({
  quick,
  only = "",
  cpu,
}: BenchOptions & { only?: string; cpu?: true }): Promise<string> {
  const clock = cpu ? cpuClock : wallClock;
  const wanted = new RegExp(only);
  const models = await loadModels();
  const solving = await withWorker((worker) =>
    withNodeServer(async (node) => {
      const sweep = async (cases: Case[]) => {
        const rows: Cell[][] = [];
        for (const each of cases.filter(({ name }) => wanted.test(name))) {
          for (const size of quick ? [SIZES[1]] : SIZES) {
            rows.push(await measure(each, size, { clock, models, worker, node }));
            console.error(table(HEADER, rows.slice(-1)).split("\n")[2]);
          }
        }
        return table(HEADER, rows);
      };
      const starts = [
        ["The Worker, until it listens", worker.startMs],
        ["`edgewise serve`, until it listens", node.startMs],
        ["`edgewise --help`", await clock(() => runCommand(["--help"]))],
      ];
      return `### Problems and variants\n\n${await sweep(VARIANTS)}\n\n### Formats, with a budget of 0\n\n${await sweep(FILES)}\n\n### Start-up\n\n${table(["Start", "ms"], starts)}`;
    }),
  );
  const training = wanted.test("training") ? `\n\n### Training\n\n${await timeTraining(clock)}` : "";
  return `Times are milliseconds of ${cpu ? "CPU" : "wall"} time: the median of 9, 3 or 1 requests by size, in a process that has
served the rows above, so they include compiling the code that a row is first to use. The CLI starts anew, once. A time is
shown only where the answer is that of the library. Size counts nodes, cities, sets or candidates; a matrix has about nine entries to each. The budget is 1 ms for every 40.
Quality is the proven gap, or for \`learned\` the ratio to what search finds. The last columns divide the library's time,
in percent: start is building, reducing and the hand-written construction; kernels is the share of matrix products and
aggregation within the network's passes, and then within those and the features together.

${solving}${training}`;
}

async function measure({ name, task, body }: Case, size: number, bench: Bench): Promise<Cell[]> {
  const made = body(size);
  const text = typeof made === "string" ? made : JSON.stringify(made);
  const options = typeof made === "string" ? { budgetMs: 0 } : {};
  const query = typeof made === "string" ? "budgetMs=0" : "";
  const path = task === "columns" ? "/select-columns" : `/solve/${task}?${query}`;
  const repeats = size === SIZES[2] ? 1 : size === SIZES[1] ? 3 : 9;
  const typical = async (act: () => unknown, pid?: number) => {
    const samples: number[] = [];
    for (let repeat = 0; repeat < repeats; repeat++) samples.push(await bench.clock(act, pid));
    return median(samples);
  };

  let answer: object = {};
  const library = await typical(async () => {
    answer = await (task === "columns" ? selectColumns(JSON.parse(text)) : solve(task, text, options));
  });
  const outside = async (ask: () => Promise<string> | string, pid?: number): Promise<Cell> => {
    let json = "";
    const act = async () => {
      json = await ask();
    };
    const ms = await (pid ? typical(act, pid) : bench.clock(act));
    const theirs = JSON.parse(json);
    return theirs.status
      ? `status ${theirs.status}`
      : isDeepStrictEqual(theirs, JSON.parse(JSON.stringify(answer)))
        ? ms
        : "differs";
  };
  const over = ({ url, pid }: RunningService) =>
    outside(async () => (await send(url + path, text)).text, pid);
  const flags = ["--json", ...(query ? ["--budget-ms", "0"] : [])];
  const times = [
    library,
    await over(bench.worker),
    await over(bench.node),
    task === "columns" ? "" : await outside(() => runCommand(["solve", task, ...flags], text)),
  ];

  const { kernels, ...shares } = await profileStages(() => {
    for (let repeat = 0; repeat < repeats; repeat++) {
      runJob({ task, query, body: new TextEncoder().encode(text) }, bench.models, NODE_LIMITS);
    }
  });
  shares.network += kernels;
  const percents = Object.fromEntries(
    Object.entries(shares).map(([stage, share]) => [stage, Math.round(100 * share) || ""]),
  );
  return [
    name,
    size,
    (answer as Answer).usedMs ?? "",
    ...times,
    task === "columns" ? "" : await quality(answer as Answer, made),
    ...STAGES.map((stage) => percents[stage]),
    ...[shares.network, shares.network + shares.features].map((whole) =>
      kernels > 0 ? Math.round((100 * kernels) / whole) : "",
    ),
  ];
}

async function quality({ problem, objective, gap, optimal }: Answer, body: string | object): Promise<string> {
  if (optimal) return "optimal";
  if (gap !== null) return `${(100 * gap).toFixed(1)}%`;
  if (typeof body === "string" || !("method" in body)) return "no bound";
  const ratio = objective / (await solve(problem, { ...body, method: "classical" })).objective;
  return (problem === "maxcut" ? 1 / ratio : ratio).toFixed(3);
}
