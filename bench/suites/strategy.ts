/** Whether the strategy network earns its place: `best` against the fixed schedule, and against a race with no network. */
import { Option } from "commander";
import { startNodeBackend } from "../../node/backend.ts";
import { loadModels } from "../../node/models.ts";
import { type PreparedRequest, prepareRequest, runRequest } from "../../shared/solve/request.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { gapPercent, type Instance } from "../support/sets.ts";
import { mean } from "../support/statistics.ts";
import { type Cell, table } from "../support/table.ts";
import { chosenSets, SET_FLAGS, type SetOptions } from "./search/runs.ts";
import { racing } from "./strategy/racing.ts";

interface StrategyOptions extends SetOptions {
  budgets: string[];
  race: boolean;
  models?: string;
}

/** In percent. A set on which every method is closer than this counts as solved, and no gap counts as less. */
const SOLVED = 0.005;

export const flags = [
  ...SET_FLAGS.filter(({ long }) => long === "--set" || long === "--most"),
  new Option("--budgets <ms...>", "the budgets to compare at").default(["50", "200", "1000"]),
  new Option("--no-race", "leave out the racing rival"),
  new Option("--models <folder>", "strategies to take the place of the shipped ones"),
];

export async function run(options: StrategyOptions): Promise<string> {
  await startNodeBackend();
  const models = await loadModels(options.models);
  const methods = ["classical", "best", ...(options.race ? ["racing"] : [])];
  const rows: Cell[][] = [];
  const logRatios = options.budgets.map((): number[][] => []);
  for await (const [set, instances] of chosenSets(options)) {
    const requests = instances.map(({ body, query }) =>
      prepareRequest({ problem: set.problem, body: body(), query, models, limits: NODE_LIMITS }),
    );
    const cells = options.budgets.map((budget, column) => {
      const gaps = methods.map((method) =>
        mean(requests.map((request, at) => gapOf(request, instances[at], method, Number(budget)))),
      );
      const floored = gaps.map((gap) => Math.max(SOLVED, gap));
      if (floored[0] > SOLVED || floored[1] > SOLVED)
        logRatios[column].push(floored.map((gap) => Math.log(gap / floored[0])));
      return gaps.map((gap) => gap.toFixed(3)).join(" / ");
    });
    rows.push([set.title, instances.length, ...cells]);
    console.error(set.name, cells.join(" | "));
  }
  const ratios = logRatios.map((sets) =>
    methods.map((_, method) => Math.exp(mean(sets.map((logs) => logs[method]))).toFixed(2)).join(" / "),
  );
  rows.push(["Ratio to `classical`: geometric mean over unsolved sets", "", ...ratios]);
  return [
    `Mean gap to the best known in percent, as ${methods.map((method) => `\`${method}\``).join(" / ")}. One run an instance, in process.`,
    table(["Set", "Instances", ...options.budgets.map((budget) => `${budget} ms`)], rows),
  ].join("\n\n");
}

/** A run with no solution, or one that leaves a stop out, counts as 100%. */
function gapOf(request: PreparedRequest, instance: Instance, method: string, budgetMs: number): number {
  const options = { ...request.options, budgetMs, method: method === "best" ? "best" : "classical" } as const;
  const problem = method === "racing" ? racing(request.problem) : request.problem;
  try {
    const { objective, shortfall } = runRequest({ ...request, problem, options });
    return shortfall > 0 ? 100 : gapPercent(instance, objective);
  } catch (error) {
    if (error instanceof EdgewiseError && error.kind === "unsolved") return 100;
    throw error;
  }
}
