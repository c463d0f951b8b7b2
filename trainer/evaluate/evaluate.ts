import { startNodeBackend } from "../../node/backend.ts";
import { loadHighs } from "../../node/highs.ts";
import type { Model } from "../../shared/nn/model.ts";
import { type PolicyProblem, type PolicyProblemName, PROBLEMS } from "../../shared/problems/index.ts";
import { constructLearned } from "../../shared/solve/learned.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { NamedExample } from "../policy/dataset.ts";
import { objectiveOf, ratioOf } from "../policy/example.ts";
import { rulesOf } from "../policy/rules.ts";
import { search } from "../policy/teacher.ts";
import { type Interval, meanInterval } from "../runtime/statistics.ts";
import { exactSolution } from "./exact.ts";

export interface EvaluateOptions {
  problem: PolicyProblemName;
  /** By the label to show. The first is the one that the others are compared with. */
  models: Map<string, Model>;
  examples: NamedExample[];
  /** For the search that sets a reference where there is no better. */
  budgetMs: number;
  onProgress?(fraction: number): void;
}

export interface InstanceResult {
  name: string;
  reference: number;
  /** From the data, proven by `highs`, or the best that the search or any method found. */
  referenceKind: "given" | "exact" | "searched";
  /** One a method; null where it found no solution. */
  objectives: (number | null)[];
}

export interface MethodResult {
  name: string;
  ratio: Interval;
  /** This method's ratio less the first's, paired by instance. */
  difference: Interval;
  /** Instances on which it beats, equals and loses to the first method. */
  wins: number;
  ties: number;
  losses: number;
}

export interface Evaluation {
  methods: MethodResult[];
  instances: InstanceResult[];
}

/** Ratios closer than this differ only by the order of a sum. */
const TIE = 1e-12;

/** Runs each model's greedy policy and each hand-written rule on each instance. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  await startNodeBackend();
  const problem: PolicyProblem = PROBLEMS[options.problem];
  const instances: InstanceResult[] = [];
  for (const example of options.examples) {
    instances.push(await evaluateOne(example, options));
    options.onProgress?.(instances.length / options.examples.length);
  }
  const ratiosOf = (method: number) =>
    instances.map(({ objectives, reference }) => ratioOf(problem, objectives[method], reference));
  return {
    methods: compare([...options.models.keys(), ...Object.keys(problem.policy.rivals)], ratiosOf),
    instances,
  };
}

/** Pairs each method with the first, instance by instance. */
export function compare(names: string[], ratiosOf: (method: number) => number[]): MethodResult[] {
  const first = ratiosOf(0);
  return names.map((name, method) => {
    const ratios = ratiosOf(method);
    const differences = ratios.map((ratio, at) => ratio - first[at]);
    const wins = differences.filter((difference) => difference < -TIE).length;
    const losses = differences.filter((difference) => difference > TIE).length;
    const ties = ratios.length - wins - losses;
    return { name, ratio: meanInterval(ratios), difference: meanInterval(differences), wins, ties, losses };
  });
}

async function evaluateOne(example: NamedExample, options: EvaluateOptions): Promise<InstanceResult> {
  const { name, reference } = example;
  const problem: PolicyProblem = PROBLEMS[options.problem];
  const searched = search(options.problem, example, reference === undefined ? options.budgetMs : 0, 0);
  if (!searched) {
    throw new EdgewiseError(
      "unsolved",
      "no-solution-found",
      `No solution of ${name} was found. Leave it out.`,
    );
  }
  const { instance } = searched;
  const objectives = [
    ...[...options.models.values()].map(
      (model) => constructLearned(problem.policy, instance, model).solution,
    ),
    ...rulesOf(problem).map(([, rule]) => rule(instance)),
  ].map((solution) => objectiveOf(problem, example, solution));
  if (reference !== undefined) return { name, objectives, reference, referenceKind: "given" };
  const exact = exactSolution(await loadHighs(), options.problem, instance);
  const found = [searched.objective, exact && objectiveOf(problem, example, exact), ...objectives];
  const best = Math[problem.sense](...found.filter((objective) => objective !== null));
  return { name, objectives, reference: best, referenceKind: exact ? "exact" : "searched" };
}
