/** The three methods: the policy network alone, a search that the strategy network steers, or a fixed schedule. */
import type { Model } from "../nn/model.ts";
import type { Input, Problem, Solver } from "../problems/problem.ts";
import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { Work } from "../support/work.ts";
import { Clock, type Host, type Plan } from "./clock.ts";
import { constructWithin, learnedCostMs } from "./learned.ts";
import type { Method } from "./options.ts";
import { type SearchSettings, type StageReport, StageRunner } from "./stages.ts";
import { MOST_LEARNED_SHARE, parametersOf, steeringBy } from "./steering.ts";

const NAMED_POLICY_SHARE = 0.2;
const LARGEST_DEFAULT_MS = 1000;
/** Any budget buys this much, which solves instances of a few nodes exactly. */
const LEAST_BUDGET_MS = 0.25;

/** The share of a time limit that is kept for a last step that runs over. */
const TIME_RESERVE = 0.005;

type Solved = Problem<unknown, Input, unknown>;

export interface AttemptOptions extends SearchSettings {
  method: Method;
  /** Left out, it grows with the instance. */
  budgetMs?: number;
  seed: number;
  initial?: unknown;
  /** The policy network. */
  model: Model | null;
  /** The caller asked for that policy by name, so it builds the start wherever the budget allows. */
  policyNamed?: boolean;
  /** Without one, `best` follows the fixed schedule, as `classical` does. */
  strategy?: Model | null;
  limits: Limits;
  trace?: boolean;
  /** Wall time. It needs a `host`. */
  timeLimitMs?: number;
  host?: Host;
}

/** What a method found, before it is checked. */
export interface Attempt {
  solution: unknown;
  bound: number | null;
  proof: { optimum?: number } | null;
  startedFrom: "learned" | "classical" | "initial";
  /** null when no network ran. */
  model: Model | null;
  usedMs: number;
  stages: StageReport[];
  /** The network's picks in order, if `learned` was asked for them. */
  trace?: Int32Array;
}

export function attempt(problem: Solved, input: Input, options: AttemptOptions): Attempt {
  const startedAt = options.host?.now() ?? 0;
  const instance = problem.build(input, options.limits);
  if (options.method === "learned") return networkAlone(problem, instance, options);
  return startAndSearch(
    problem,
    instance,
    planOf(problem, instance, options, (options.host?.now() ?? 0) - startedAt),
    options,
  );
}

function planOf(problem: Solved, instance: unknown, options: AttemptOptions, buildMs: number): Plan {
  const { budgetMs, timeLimitMs } = options;
  const atLeast = (ms: number): number => Math.max(ms, LEAST_BUDGET_MS);
  if (timeLimitMs === undefined)
    return {
      budgetMs: atLeast(
        budgetMs ?? Math.min(LARGEST_DEFAULT_MS, options.limits.budgetMs, problem.defaultBudgetMs(instance)),
      ),
      counted: true,
    };
  // Lifting and checking the answer take about as long as building the instance did.
  const wallMs = atLeast(timeLimitMs * (1 - TIME_RESERVE) - 2 * buildMs);
  return { budgetMs: atLeast(budgetMs ?? wallMs), wallMs, counted: budgetMs !== undefined };
}

function networkAlone(
  { name, policy }: Solved,
  instance: unknown,
  { model, limits, trace }: AttemptOptions,
): Attempt {
  if (!policy) {
    const detail = `No network builds ${name} solutions alone, so it has no method "learned". Use "best".`;
    throw new EdgewiseError("invalid", "invalid-option", detail);
  }
  if (!model) {
    const detail = `The method "learned" needs a model, and none is loaded for ${name}. Load one, or use "classical".`;
    throw new EdgewiseError("unknown", "unknown-model", detail);
  }
  enforceLimit(limits, "learnedNodes", policy.size(instance).nodes);
  enforceLimit(limits, "learnedMs", learnedCostMs(policy, instance, model));
  const work = new Work(limits.learnedMs);
  const construction = constructWithin(policy, instance, model, work);
  if (!construction) {
    const detail = `The limit "learnedMs" is ${limits.learnedMs}, and the network needed more. Send less, or raise the limit.`;
    throw new EdgewiseError("limit", "limit-exceeded", detail);
  }
  const { solution, picks } = construction;
  return {
    solution,
    bound: null,
    proof: null,
    startedFrom: "learned",
    model,
    usedMs: work.usedMs,
    stages: [{ name: "learned-start", usedMs: work.usedMs, gain: 0, boundGain: 0 }],
    ...(trace && { trace: picks }),
  };
}

function startAndSearch(problem: Solved, instance: unknown, plan: Plan, options: AttemptOptions): Attempt {
  const { host } = options;
  const table = parametersOf(problem);
  const strategy = options.method === "best" ? (options.strategy ?? null) : null;
  const steering = options.steering ?? (strategy ? steeringBy(strategy, table) : undefined);
  const runner = new StageRunner(table, options.seed, { ...options, steering }, plan.budgetMs);
  const watched = host && (plan.wallMs !== undefined || host.onProgress || host.shouldStop);
  const work = new Work(plan.budgetMs, watched ? new Clock(host, plan, () => runner.state) : null);
  const solver = problem.solver(instance, work, runner);
  const { start, startedFrom } = chooseStart(problem, solver, work, runner, options);
  const bound = solver.bound(start, work);
  const found = solver.search(start, work);
  return {
    solution: solver.lift(found.solution),
    bound: found.bound ?? bound,
    proof: found.proven ? { optimum: found.bound } : null,
    startedFrom: found.replacedStart ? "classical" : startedFrom,
    model: startedFrom === "learned" ? options.model : runner.hasDecided ? strategy : null,
    usedMs: work.usedMs,
    stages: runner.stages,
  };
}

/** Infinite where the network may not run, or has nothing to decide. */
function startCostMs({ policy }: Solved, instance: unknown, { model, limits }: AttemptOptions): number {
  if (!policy || !model) return Number.POSITIVE_INFINITY;
  const { nodes, edges } = policy.size(instance);
  if (edges === 0 || nodes > limits.learnedNodes) return Number.POSITIVE_INFINITY;
  const costMs = learnedCostMs(policy, instance, model);
  return costMs <= limits.learnedMs ? costMs : Number.POSITIVE_INFINITY;
}

function chooseStart(
  problem: Solved,
  solver: Solver<unknown, unknown>,
  work: Work,
  runner: StageRunner,
  options: AttemptOptions,
): Pick<Attempt, "startedFrom"> & { start: unknown } {
  if (options.initial) return { start: solver.project(options.initial), startedFrom: "initial" };
  const { policy } = problem;
  const { model } = options;
  const costMs =
    options.method === "best" ? startCostMs(problem, solver.kernel, options) : Number.POSITIVE_INFINITY;
  let start: unknown;
  if (policy && model && costMs < work.remainingMs * MOST_LEARNED_SHARE) {
    const { nodes, edges } = policy.size(solver.kernel);
    runner.consult(
      () => ({
        size: Math.log(nodes),
        startDegree: Math.log(edges / nodes),
        startCost: Math.log(costMs / work.remainingMs),
      }),
      work,
    );
    const share = options.policyNamed ? NAMED_POLICY_SHARE : runner.parameters.learnedShare;
    // The cost was an estimate, so the network may run over its share before it is given up.
    if (costMs <= work.remainingMs * share)
      start = runner.account("learned-start", work, () =>
        constructWithin(policy, solver.kernel, model, work.share(2 * share)),
      )?.solution;
  }
  if (start) return { start, startedFrom: "learned" };
  return {
    start: runner.account("classical-start", work, () => solver.construct(work)),
    startedFrom: "classical",
  };
}
