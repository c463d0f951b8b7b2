import { Option } from "commander";
import { allSets, instancesOf } from "../support/sets.ts";
import { mean } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";
import { addPeer, type Peer, peerSummary } from "./search/peers.ts";
import { type Run, Runner } from "./search/runs.ts";

interface SearchOptions extends BenchOptions {
  set: string[];
  every: number;
  budgetMs?: number;
  seed: number;
  peer: Peer[];
}

const SETS = await allSets();
const SET_NAMES = SETS.map(({ name }) => name);
const QUICK_EVERY = 10;

export const flags = [
  new Option("--set <names...>", "run only these sets").choices(SET_NAMES).default(SET_NAMES, "all"),
  new Option("--every <n>", "take one instance in so many").argParser(Number).default(1),
  new Option("--budget-ms <ms>", "replace each set's own budget").argParser(Number),
  new Option("--seed <seed>", "the seed of every request").argParser(Number).default(0),
  new Option(
    "--peer <name:sets=command>",
    "also run this shell command on each $INSTANCE for $LIMIT seconds; the last number it prints is its objective",
  )
    .argParser(addPeer)
    .default([], "none"),
];

export function run(options: SearchOptions): Promise<string> {
  return withWorker(async ({ url }) => {
    const runner = new Runner(url, options.seed);
    const quality: Cell[][] = [];
    const timing: Cell[][] = [];
    for (const set of SETS.filter(({ name }) => options.set.includes(name))) {
      const instances = await instancesOf(set, options.data, options.quick ? QUICK_EVERY : options.every);
      const budgetMs = options.budgetMs ?? set.budgetMs;
      await runner.warmUp(instances);
      const addRows = async (ms: number, peers: Peer[]): Promise<void> => {
        const runs = await runner.solveAll(instances, ms);
        quality.push([set.title, ms, ...qualityCells(runs), await peerSummary(runs, peers, ms)]);
        timing.push([set.title, ms, ...boundCells(runs), ...timeCells(runs, ms)]);
      };
      await addRows(budgetMs, options.peer);
      if (set.tightMs && options.budgetMs === undefined) await addRows(set.tightMs, []);
    }
    const sections = [
      "### Gap to the best known",
      "One run an instance with `method: best`, through a warm Worker. Peers are native solvers, with their mean gap and time.",
      table(["Set", "budgetMs", "Mean gap", "At the best known", "Worst", "Peers"], quality),
      "### Bounds and time",
      "The same runs. The bound's gap is to the best known. Wall time leaves out reading the input, and the lowest ratio leaves out answers proven optimal. A run is late past 1.3 times the budget plus 3 ms.",
      table(
        ["Set", "budgetMs", "Proven", "Bound's mean gap", "Wall / budget, lowest", "Highest", "Late runs"],
        timing,
      ),
    ];
    return sections.join("\n\n");
  });
}

function meanGap(runs: Run[]): string {
  return `${mean(runs.map(({ gap }) => gap)).toFixed(3)}%`;
}

function share(runs: Run[], holds: (run: Run) => boolean): string {
  return `${runs.filter(holds).length} of ${runs.length}`;
}

function qualityCells(runs: Run[]): Cell[] {
  const worst = runs.reduce((worst, run) => (run.gap > worst.gap ? run : worst));
  const worstCell = worst.gap > 0 ? `${worst.instance.file.split(".")[0]} ${worst.gap.toFixed(3)}%` : "";
  return [meanGap(runs), share(runs, ({ gap }) => gap <= 0), worstCell];
}

function boundCells(runs: Run[]): Cell[] {
  const gaps = runs.flatMap(({ boundGap }) => boundGap ?? []);
  const part = gaps.length < runs.length ? ` on ${gaps.length}` : "";
  return [share(runs, ({ optimal }) => optimal), gaps.length ? `${mean(gaps).toFixed(2)}%${part}` : "none"];
}

function timeCells(runs: Run[], budgetMs: number): Cell[] {
  const unproven = runs.filter(({ optimal }) => !optimal).map(({ solveMs }) => solveMs);
  return [
    unproven.length ? (Math.min(...unproven) / budgetMs).toFixed(2) : "",
    (Math.max(...runs.map(({ solveMs }) => solveMs)) / budgetMs).toFixed(2),
    runs.filter(({ solveMs }) => solveMs > 1.3 * budgetMs + 3).length,
  ];
}
