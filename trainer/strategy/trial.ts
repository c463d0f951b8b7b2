/** Solves one instance in several ways, with one seed, so that they differ by their strategies alone. */
import { readFileSync } from "node:fs";
import * as tf from "@tensorflow/tfjs-core";
import { startNodeBackend } from "../../node/backend.ts";
import { type Listed, openLine } from "../../node/instances.ts";
import { cachedModels } from "../../node/models.ts";
import type { Body } from "../../shared/formats/body.ts";
import type { Tensors } from "../../shared/nn/layers.ts";
import { type Parameters, toTensors } from "../../shared/nn/model.ts";
import { type Features, positionsFor, type StrategyShape } from "../../shared/nn/strategy.ts";
import { baseOf, problemNamed } from "../../shared/problems/index.ts";
import { defaultsOf, type ParameterTable } from "../../shared/problems/parameters.ts";
import type { AnyProblem } from "../../shared/problems/problem.ts";
import { chooseModels } from "../../shared/solve/models.ts";
import { type Outcome, runPipeline } from "../../shared/solve/pipeline.ts";
import { readInstance } from "../../shared/solve/request.ts";
import { parametersOf, type Steering, setValues } from "../../shared/solve/steering.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { Random } from "../../shared/support/random.ts";

/** What a wholly open gap, a proof, and a tenfold faster proof are worth, as shares of the objective. */
const WORTH = { gap: 0.002, proof: 1e-4, speed: 5e-5 };

export type Subject = Listed | { family: string; size: number };

export interface Strategy {
  shape: StrategyShape;
  parameters: Parameters;
}

export interface Arm {
  /** null: the fixed schedule. */
  strategy: Strategy | null;
  budgetMs: number;
  /** Added to the network's outputs, to explore. */
  offsets?: number[];
}

export interface Trial {
  problem: string;
  subject: Subject;
  /** How to read a file. */
  options: object;
  seed: number;
  arms: Arm[];
  /** Ends after this many arms if they were all equal, as the others would then teach nothing. */
  probe?: number;
}

export interface Run {
  /** null where no solution was found. */
  objective: number | null;
  /** How much worse than the trial's best objective, as a share of it, and at most 1. */
  regret: number;
  /** What training minimises: the regret, and a little for a weak bound or a slow proof. */
  cost: number;
  /** For each output that the search read: what the network saw, and the position that it took. */
  choices: ({ features: Features; position: number } | null)[];
  /** What the network saw at each decision. */
  seen: Features[];
}

export async function runTrial({
  problem: name,
  subject,
  options,
  seed,
  arms,
  probe,
}: Trial): Promise<Run[]> {
  await startNodeBackend();
  const problem = problemNamed(name);
  const table = parametersOf(baseOf(problem));
  const { policy } = chooseModels(baseOf(problem).name, undefined, await cachedModels());
  const input = readInstance(name, bodyOf(problem, subject, seed), options);
  const attempts: Attempted[] = [];
  for (const { strategy, budgetMs, offsets } of arms) {
    const tensors = strategy ? toTensors(strategy.parameters) : {};
    const steering = strategy ? new Recorder(table, strategy.shape, tensors, offsets) : undefined;
    const method = strategy ? "best" : "classical";
    const outcome = orNull(() =>
      runPipeline(problem, input, { method, budgetMs, seed, model: policy, limits: NODE_LIMITS, steering }),
    );
    tf.dispose(tensors);
    attempts.push({ outcome, steering, budgetMs });
    if (
      attempts.length === probe &&
      attempts.every((other) => other.outcome?.objective === outcome?.objective)
    )
      break;
  }
  return scored(problem, attempts);
}

interface Attempted {
  outcome: Outcome | null;
  steering?: Recorder;
  budgetMs: number;
}

function scored({ sense }: AnyProblem, attempts: Attempted[]): Run[] {
  const found = attempts.flatMap(({ outcome }) => outcome ?? []);
  const fewest = Math.min(...found.map(({ shortfall }) => shortfall));
  const best = Math[sense](
    ...found.filter(({ shortfall }) => shortfall === fewest).map(({ objective }) => objective),
  );
  return attempts.map(({ outcome, steering, budgetMs }) => {
    const { choices = [], seen = [] } = steering ?? {};
    if (outcome?.shortfall !== fewest)
      return { objective: outcome?.objective ?? null, regret: 1, cost: 1, choices, seen };
    const { objective, gap, optimal, usedMs } = outcome;
    const regret = objective === best ? 0 : Math.min(1, Math.abs((objective - best) / best));
    const rest = optimal
      ? WORTH.speed * Math.log10(usedMs / budgetMs + 1e-3) - WORTH.proof
      : WORTH.gap * Math.min(1, gap ?? 1);
    return { objective, regret, cost: regret + rest, choices, seen };
  });
}

export function bodyOf(problem: AnyProblem, subject: Subject, seed: number): Body {
  if ("family" in subject) return baseOf(problem).generators[subject.family](new Random(seed), subject.size);
  return "line" in subject ? openLine(subject.line, NODE_LIMITS).body : readFileSync(subject.file);
}

function orNull(solve: () => Outcome): Outcome | null {
  try {
    return solve();
  } catch (error) {
    if (error instanceof EdgewiseError && error.kind === "unsolved") return null;
    throw error;
  }
}

/** Steers as the service does, and notes for each parameter the weightiest decision after which it was read. */
class Recorder implements Steering {
  readonly values: Record<string, number>;
  readonly choices: Run["choices"];
  readonly seen: Features[] = [];
  readonly decide: Steering["decide"];

  constructor(table: ParameterTable, shape: StrategyShape, tensors: Tensors, offsets?: number[]) {
    const current: Record<string, number> = defaultsOf(table);
    const stakes = shape.outputs.map(() => 0);
    let latest = { features: {}, positions: [0], remainingMs: 0 };
    this.choices = shape.outputs.map(() => null);
    this.values = { ...current };
    shape.outputs.forEach(([name], at) => {
      const get = (): number => {
        if (latest.remainingMs > stakes[at]) {
          stakes[at] = latest.remainingMs;
          this.choices[at] = { features: latest.features, position: latest.positions[at] };
        }
        return current[name];
      };
      Object.defineProperty(this.values, name, { get });
    });
    this.decide = (features, remainingMs) => {
      const positions = Array.from(positionsFor(shape, tensors, features), (position, at) =>
        Math.max(0, Math.min(1, Math.max(0, Math.min(1, position)) + (offsets?.[at] ?? 0))),
      );
      latest = { features, positions, remainingMs };
      this.seen.push(features);
      setValues(current, table, shape, positions);
    };
  }
}
