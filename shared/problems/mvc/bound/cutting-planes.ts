import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { CoveringLp } from "../../common/covering-lp.ts";
import type { CoverGraph } from "../instance.ts";
import { RowPool } from "./row-pool.ts";
import { Separator } from "./separation.ts";

const SWEEPS_PER_ROUND = 10;
/** Just under one half, so that the first round finds every edge lacking. */
const FIRST_AMOUNT = 0.45;
/** The share of the undecided nodes around which a round looks for an odd cycle. */
const CYCLE_ROOTS = 0.3;
/** The rounds end when this many have closed less than this share of the gap. */
const PATIENCE = 5;
const LEAST_PROGRESS = 0.08;
/** With less than this for each node, the rounds would end before they pass the simple bounds. */
const LEAST_MS_PER_NODE = 0.004;

/**
 * A lower bound from the linear relaxation with cliques and odd cycles, which are added as the fractional
 * cover breaks them. Stops once it proves `upper`, the weight of a known cover.
 */
export function lpBound(part: CoverGraph, upper: number, work: Work, random: Random): number {
  if (work.remainingMs < LEAST_MS_PER_NODE * part.weights.length) return 0;
  const rounds = new CuttingRounds(part, random);
  const bounds: number[] = [];
  let best = 0;
  while (!work.exhausted && best <= upper - 1) {
    rounds.separate(work);
    best = Math.max(best, rounds.solve(work));
    const progress = bounds.length > PATIENCE ? best - bounds[bounds.length - PATIENCE] : upper;
    if (progress < LEAST_PROGRESS * (upper - best)) break;
    bounds.push(best);
  }
  return Math.ceil(best);
}

class CuttingRounds {
  private readonly part: CoverGraph;
  private readonly random: Random;
  private readonly rows: RowPool;
  private amounts: Float64Array;

  constructor(part: CoverGraph, random: Random) {
    this.part = part;
    this.random = random;
    this.rows = new RowPool(part.weights, random);
    this.amounts = new Float64Array(part.weights.length).fill(FIRST_AMOUNT);
  }

  separate(work: Work): void {
    const { amounts, random, rows } = this;
    const separator = new Separator(this.part.graph, random);
    for (let node = 0; node < amounts.length && !work.exhausted; node++) {
      if (amounts[node] > 0.99) continue;
      const size = separator.cliqueAround(node, amounts);
      const undecided = Math.abs(amounts[node] - 0.5) < 0.45;
      if (size > 0) rows.add(separator.found, size, size - 1, work);
      else if (undecided && random.float() < CYCLE_ROOTS) {
        const length = separator.cycleNear(node, amounts);
        if (length > 0) rows.add(separator.found, length, (length + 1) / 2, work);
      }
      work.spend(30 + separator.effort);
      separator.effort = 0;
    }
  }

  /** Moves toward the optimum over the present rows, drops the loose ones, and returns the bound. */
  solve(work: Work): number {
    const { program, prices } = this.rows.toProgram(work);
    const lp = new CoveringLp(program, { prices, amounts: this.amounts }, work);
    const pricing = lp.improve(SWEEPS_PER_ROUND, work, this.random);
    this.amounts = pricing.amounts;
    this.rows.update(pricing);
    return pricing.bound;
  }
}
