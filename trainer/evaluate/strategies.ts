import type { Listed } from "../../node/instances.ts";
import { type Run, runTrial, type Strategy } from "../strategy/trial.ts";
import { compare, type Evaluation } from "./evaluate.ts";

interface Options {
  problem: string;
  /** By the label to show. null is the fixed schedule. */
  strategies: Map<string, Strategy | null>;
  instances: Listed[];
  readOptions: object;
  budgetMs: number;
  onProgress(fraction: number): void;
}

/** Solves each instance with each strategy, at one budget and seed. The reference is the best answer among them. */
export async function evaluateStrategies({
  problem,
  strategies,
  instances,
  readOptions,
  budgetMs,
  onProgress,
}: Options): Promise<Evaluation> {
  const arms = Array.from(strategies.values(), (strategy) => ({ strategy, budgetMs }));
  const trials: Run[][] = [];
  for (const subject of instances) {
    trials.push(await runTrial({ problem, subject, options: readOptions, seed: 0, arms }));
    onProgress(trials.length / instances.length);
  }
  return {
    methods: compare([...strategies.keys()], (method) => trials.map((runs) => 1 + runs[method].regret)),
    instances: trials.map((runs, at) => ({
      name: instances[at].name,
      reference: runs.find(({ regret }) => regret === 0)?.objective ?? Number.NaN,
      referenceKind: "searched",
      objectives: runs.map(({ objective }) => objective),
    })),
  };
}
