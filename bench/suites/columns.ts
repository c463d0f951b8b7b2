import { Option } from "commander";
import { FAMILIES, type FamilyName } from "../../shared/colgen/families/index.ts";
import { TRAINING_SIZES } from "../../trainer/selector/runs.ts";
import type { BenchOptions } from "../support/suite.ts";
import { withWorker } from "../support/worker.ts";
import { accuracy } from "./columns/accuracy.ts";
import { benchmarkGroups, type Group, generatedGroup, UNSEEN_SEEDS } from "./columns/cases.ts";
import { requestTimes } from "./columns/request-time.ts";
import { Runner } from "./columns/runner.ts";
import { ablation, againstBaseline, breakdown, NOT_RUN } from "./columns/tables.ts";

const PARTS = [
  "request",
  "baseline",
  "transfer",
  "accuracy",
  "paper",
  "expert",
  "ablation",
  "large",
] as const;
const SAME_VALUE = 1e-6;

interface Options extends BenchOptions {
  part?: (typeof PARTS)[number][];
  results?: string;
  minutes: number;
}

export const RUNNER_FLAGS = [
  new Option("--results <file>", "save each run here as it ends, and reuse those already there"),
  new Option("--minutes <number>", "start no run after this long").argParser(Number).default(60),
];

export const flags = [new Option("--part <names...>", "run only these").choices(PARTS), ...RUNNER_FLAGS];

export function run(options: Options): Promise<string> {
  return withWorker(async ({ url }) => {
    const runner = new Runner({ ...options, url });
    await warmUp(runner);
    const parts = describeParts(runner, options);
    const sections: string[] = [];
    for (const name of PARTS.filter((part) => options.part?.includes(part) ?? true)) {
      const [title, text, measure] = parts[name];
      sections.push(`### ${title}`, text, (await measure()) ?? NOT_RUN);
    }
    return [
      "Times are wall seconds, summed over the instances of a row, with features, JSON and HTTP to the Worker " +
        "included. No instance was trained on, but the stall rule was mended with the routing ones in view. Routing is Homberger's R2 with windows narrowed to 100.",
      verdictOf(runner),
      ...sections,
    ].join("\n\n");
  });
}

/** Fails the suite if the runs of an instance disagree. */
export function verdictOf({ disagreement }: Runner): string {
  const verdict = `The LP values of one instance differ, and a bound passes them, by at most ${disagreement.toExponential(0)}, relative`;
  if (disagreement <= SAME_VALUE) return `${verdict}.`;
  process.exitCode = 1;
  return `**${verdict}, which is too much.**`;
}

/** So that neither side pays for compiling. */
async function warmUp(runner: Runner): Promise<void> {
  for (const [name, family] of Object.entries(FAMILIES)) {
    const group = generatedGroup(name, family, TRAINING_SIZES[name as FamilyName][1], [0]);
    for (const variant of ["Baseline", "Default", "Default, in process"] as const) {
      await runner.solve(group, group.cases[0], variant);
    }
  }
}

function describeParts(runner: Runner, options: Options) {
  const { routing, largeRouting, crew, cutting, colouring, assignment } = benchmarkGroups(options);
  const large = options.quick ? [] : [largeRouting];
  const seeds = UNSEEN_SEEDS.slice(0, options.quick ? 2 : undefined);
  const small = [
    generatedGroup("Routing, # customers", FAMILIES.vrptw, TRAINING_SIZES.vrptw[1], seeds.slice(0, 3)),
    generatedGroup("Crews, # trips", FAMILIES.crew, TRAINING_SIZES.crew[1], seeds.slice(0, 3)),
  ];
  const firstThree = (group: Group) => ({ ...group, cases: group.cases.slice(0, 3) });
  const paperTable = (groups: Group[]) =>
    breakdown(runner, groups, ["NO-S", "GNN-S", "GNN-S with pricing duals", "Sort-S", "Rand-S"]);
  return {
    request: [
      "One request",
      "The median round trip. The first row is the size that took Morabit, Desaulniers and Lodi 40 to 70 ms." +
        " The last is past the Worker's `learnedNodes`, so the proximal step answers it alone.",
      () => runner.once("request times", () => requestTimes(runner.url)),
    ],
    baseline: [
      "Against the tuned baseline",
      "The default model with its advice followed, against disjoint blocks, dual smoothing and column removal, " +
        "tuned for each family by the `baseline` suite.",
      () => againstBaseline(runner, [routing, ...large, crew, cutting]),
    ],
    transfer: [
      "Families that the model never saw",
      "The same model and advice. The baseline is tuned for each of these families too. The hand-written " +
        "constants of the proximal step and the advice were chosen with other instances of both in view.",
      () => againstBaseline(runner, [colouring, assignment]),
    ],
    accuracy: [
      "Agreement with the expert",
      "On new instances of the largest training size, with scores cut at one half. The last column is the " +
        "distance from the advised duals to the run's last, as a share of the proximal step's own.",
      () => runner.once(`accuracy on ${seeds.length}`, () => accuracy(seeds)),
    ],
    paper: [
      "The paper's experiment",
      "Every strategy has the same removal rule and simplex settings. GNN-S is the default model without " +
        "advice. Sort-S and Rand-S add as many columns as it does on average.",
      () => paperTable([routing, crew, cutting]),
    ],
    expert: [
      "The expert as a strategy",
      "At training sizes only, and with the expert's own time left out.",
      () => breakdown(runner, small, ["NO-S", "MILP-S"]),
    ],
    ablation: [
      "What each part contributes",
      "On the first three instances of each family. Without `drop`, the family's own removal rule applies.",
      () => ablation(runner, [routing, crew, colouring, assignment].map(firstThree)),
    ],
    large: [
      "The paper's experiment at 400 customers",
      `One instance, and a time limit of ${largeRouting.timeLimitMs / 1000} s.`,
      async () => (options.quick ? null : paperTable(large)),
    ],
  } satisfies Record<(typeof PARTS)[number], [string, string, () => Promise<string | null>]>;
}
