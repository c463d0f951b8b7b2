import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { fromFlags, toFlags } from "../../common/subsets.ts";
import type { Solution } from "../../problem.ts";
import type { CutInstance } from "../instance.ts";
import { CutSolver } from "../solver.ts";
import { cutValue } from "../value.ts";

/** A weight of fewer units than this has lost most of its digits to the grid. */
const LIGHT_UNITS = 2 ** 10;

/**
 * Weights far below the largest vanish on the solver's grid, yet they decide the cut if the heavy ones
 * gain nothing. They then get a search of their own, in which each heavy edge stays cut or uncut.
 */
export class FineCutSolver extends CutSolver {
  private readonly whole: WeightedAdjacency;
  private readonly work: Work;

  constructor(instance: CutInstance, work: Work, random: Random) {
    super(instance, work, random);
    this.whole = instance.graph;
    this.work = work;
  }

  override lift(solution: Solution): Solution {
    const { whole, unit, work } = this;
    const coarse = super.lift(solution);
    if (!whole.weights.some((weight) => weight !== 0 && Math.abs(weight) < unit / 2)) return coarse;
    const sides = toFlags(coarse, rowCount(whole));
    const light = LIGHT_UNITS * unit;
    const value = cutValue(whole, sides);
    if (value > light * whole.weights.length) return coarse;
    if (value < 0) sides.fill(0);
    const graph = lightGains(whole, sides, light);
    const solver = new CutSolver({ graph }, work, this.random);
    const start = solver.construct(work);
    solver.bound(start, work);
    const moves = solver.lift(solver.search(start, work).solution);
    if (cutValue(graph, toFlags(moves, sides.length)) > 0) for (const node of moves) sides[node] ^= 1;
    return fromFlags(sides);
  }
}

/** A cut of this graph names nodes to move, and weighs at most what `sides` then gains. */
function lightGains(graph: WeightedAdjacency, sides: Uint8Array, light: number): WeightedAdjacency {
  const { offsets, targets } = graph;
  const weights = graph.weights.slice();
  for (let node = 0; node < sides.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (Math.abs(weights[entry]) >= light) weights[entry] = -Math.abs(weights[entry]);
      else if (sides[node] !== sides[targets[entry]]) weights[entry] *= -1;
    }
  }
  return { offsets, targets, weights };
}
