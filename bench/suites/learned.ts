import { startNodeBackend } from "../../node/backend.ts";
import { loadModels } from "../../node/models.ts";
import type { Model } from "../../shared/nn/model.ts";
import { qNetworkShapes } from "../../shared/nn/structure2vec.ts";
import { type PolicyProblem, PROBLEMS } from "../../shared/problems/index.ts";
import type { Solution } from "../../shared/problems/problem.ts";
import { constructLearned, sizeOf } from "../../shared/solve/learned.ts";
import { readInstance } from "../../shared/solve/request.ts";
import { Random } from "../../shared/support/random.ts";
import { exampleOf, inputOf, objectiveOf, ratioOf } from "../../trainer/policy/example.ts";
import { rulesOf } from "../../trainer/policy/rules.ts";
import { randomParameters } from "../../trainer/runtime/parameters.ts";
import { mean, meanInterval } from "../../trainer/runtime/statistics.ts";
import { post } from "../support/http.ts";
import { median } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";
import { withWorker } from "../support/worker.ts";
import { type Case, type CaseSet, caseSets } from "./learned/sets.ts";

const QUICK_CASES = 5;
const WARM_UP_REQUESTS = 3;

const METHOD = `Mean ratio to the optimum or best known value, where 1 is best, with \`method: "learned"\` through the
Worker; ± is the 95% interval. Times are the median and the slowest request, over HTTP, after ${WARM_UP_REQUESTS} to warm up.
The hand-written rules and the untrained network run in process. The paper is Dai et al. (2017): its figures
are on its own instances, its references for the large sets were cut-off solver runs, and for Optsicom and
TSPLIB it trained on the test instances. The weighted covers are generated, with the search's answer as reference.`;

export async function run({ data, quick }: BenchOptions): Promise<string> {
  await startNodeBackend();
  const models = [...(await loadModels()).values()];
  const rows: Cell[][] = [];
  await withWorker(async ({ url }) => {
    for (const set of caseSets(data)) {
      console.error(set.name);
      const cases = set.cases().slice(0, quick ? QUICK_CASES : undefined);
      for (const model of models.filter(({ problem }) => problem === set.problem)) {
        if (model.name === set.problem || set.name === "Optsicom")
          rows.push(await rowOf(url, set, cases, model));
      }
    }
  });
  const header = ["Set", "Instances", "Learned", "Hand-written rules", "Untrained", "Paper", "ms", "Slowest"];
  return `${METHOD}\n\n${table(header, rows)}`;
}

async function rowOf(url: string, set: CaseSet, cases: Case[], model: Model): Promise<Cell[]> {
  const problem: PolicyProblem = PROBLEMS[set.problem];
  const ask = ({ body }: Case) =>
    post<{ objective: number }>(`${url}/solve/${set.problem}`, body, {
      method: "learned",
      model: model.name,
    });
  for (let request = 0; request < WARM_UP_REQUESTS; request++) await ask(cases[0]);
  const ratios: number[] = [];
  const times: number[] = [];
  for (const one of cases) {
    const { answer, ms } = await ask(one);
    ratios.push(ratioOf(problem, answer.objective, one.reference));
    times.push(ms);
  }

  const inputs = cases.map(({ body }) => exampleOf(readInstance(set.problem, body)));
  const meanRatio = (construct: (instance: never) => Solution) =>
    mean(
      inputs.map((input, at) =>
        ratioOf(
          problem,
          objectiveOf(problem, input, construct(problem.build(inputOf(input)) as never)),
          cases[at].reference,
        ),
      ),
    ).toFixed(4);
  const shapes = qNetworkShapes({ ...problem.policy, ...sizeOf(model) });
  const untrained = { ...model, parameters: randomParameters(shapes, new Random(0)) };
  const learned = meanInterval(ratios);
  return [
    model.name === set.problem ? set.name : `${set.name}, model \`${model.name}\``,
    cases.length,
    `**${learned.mean.toFixed(4)}**${cases.length > 1 ? ` ± ${learned.margin.toFixed(4)}` : ""}`,
    rulesOf(problem)
      .map(([name, rule]) => `${meanRatio((instance) => rule(instance))} ${name}`)
      .join("; "),
    meanRatio((instance) => constructLearned(problem.policy, instance, untrained).solution),
    set.paper?.toFixed(4) ?? "",
    median(times),
    Math.max(...times),
  ];
}
