import type { ColumnProblem, Sense } from "../../shared/colgen/column.ts";
import { Knapsack } from "../../shared/colgen/families/knapsack.ts";
import { Random } from "../../shared/support/random.ts";

export interface Agent {
  capacity: number;
  /** One of each for every job. */
  costs: number[];
  weights: number[];
}

const TOLERANCE = 1e-6;
const JOBS_AN_AGENT = 10;
const UNASSIGNED_COST = 500;

/** Martello and Toth's type C. */
export function generateAgents(jobs: number, seed: number): Agent[] {
  const random = new Random(seed);
  const count = Math.max(2, Math.round(jobs / JOBS_AN_AGENT));
  return Array.from({ length: count }, () => {
    const weights = Array.from({ length: jobs }, () => random.between(5, 25));
    const total = weights.reduce((sum, weight) => sum + weight);
    const costs = weights.map(() => random.between(10, 50));
    return { capacity: Math.floor((0.8 * total) / count), costs, weights };
  });
}

/** Generalised assignment (Savelsbergh, 1997): a row a job, then a convexity row an agent. */
export function assignmentProblem(agents: Agent[]): ColumnProblem {
  const jobs = [...agents[0].costs.keys()];
  const knapsacks = agents.map(
    ({ weights, capacity }) =>
      new Knapsack(
        weights.map((weight) => ({ weight, copies: 1 })),
        capacity,
      ),
  );
  const senses = [...jobs.map((): Sense => "="), ...agents.map((): Sense => "<=")];
  return {
    rhs: senses.map(() => 1),
    senses,
    tolerance: TOLERANCE,
    convexity: agents.map((_, agent) => jobs.length + agent),
    initialColumns: jobs.map((job) => ({ cost: UNASSIGNED_COST, rows: [job] })),
    price: (duals) =>
      agents.flatMap(({ costs }, agent) => {
        const convexityRow = jobs.length + agent;
        const prizes = costs.map((cost, job) => duals[job] - cost);
        return knapsacks[agent].packingsAbove(prizes, TOLERANCE - duals[convexityRow]).map(({ goods }) => ({
          cost: goods.reduce((sum, job) => sum + costs[job], 0),
          rows: [...goods, convexityRow],
        }));
      }),
  };
}
