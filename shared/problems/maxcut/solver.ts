import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { paced } from "../common/pace.ts";
import { type Components, findComponents, improveParts, nodesOf, subgraph } from "../common/parts.ts";
import { fromFlags, sumByLabel, toFlags } from "../common/subsets.ts";
import { toUnits } from "../common/units.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import { boundComponents } from "./bound/stages.ts";
import type { CutInstance } from "./instance.ts";
import { type CutReduction, liftCut, reduceCut } from "./reduce/elimination.ts";
import { greedyCut } from "./search/greedy.ts";
import { searchCut } from "./search/memetic.ts";
import { cutAt, cutValue } from "./value.ts";

const REDUCTION_SHARE = 0.3;

/** A cut, with its weight in each component. */
interface PartedCut {
  sides: Uint8Array;
  values: Float64Array;
}

export class CutSolver implements Solver<CutInstance> {
  readonly kernel: CutInstance;
  private readonly size: number;
  private readonly reduction: CutReduction;
  private readonly components: Components;
  /** An upper bound for each component, in units. */
  private bounds: Float64Array;
  private constructed = false;
  private current: PartedCut | null = null;
  protected readonly unit: number;
  protected readonly random: Random;

  constructor({ graph }: CutInstance, work: Work, random: Random) {
    this.size = rowCount(graph);
    // For building the instance, and for lifting and checking the answer.
    work.spend(10_000 + 40 * this.size + 20 * graph.targets.length);
    // Rows list each edge twice, so an edge cut down to this still outweighs all gains.
    const gains = (): number => graph.weights.reduce((sum, weight) => sum + Math.max(0, weight), 0);
    const { counts, unit } = toUnits(graph.weights, Math.ceil, gains);
    this.unit = unit;
    this.random = random;
    this.reduction = reduceCut({ ...graph, weights: counts }, paced(work.share(REDUCTION_SHARE), graph));
    this.kernel = { graph: this.reduction.graph };
    this.components = findComponents(this.kernel.graph, work);
    this.bounds = new Float64Array(rowCount(this.components.members)).fill(Number.POSITIVE_INFINITY);
  }

  construct(work: Work): Solution {
    this.constructed = true;
    return greedyCut(this.kernel, paced(work, this.kernel.graph));
  }

  bound(start: Solution, work: Work): number {
    const { values } = this.begin(start, work);
    this.bounds = boundComponents(this.kernel.graph, this.components, values, work, this.random);
    return this.wholeBound();
  }

  search(start: Solution, work: Work): SearchResult {
    const { graph } = this.kernel;
    const { components, bounds } = this;
    const { sides, values } = this.begin(start, work);
    const isClosed = (part: number): boolean => values[part] >= bounds[part];
    const proven = improveParts(components, sides, work, isClosed, (part, flags, share) => {
      const piece = subgraph(graph, nodesOf(components, part), components.positions, share);
      const optimal = searchCut(piece, flags, bounds[part], paced(share, piece), this.random);
      values[part] = cutValue(piece, flags);
      if (optimal) bounds[part] = values[part];
    });
    return { solution: fromFlags(sides), proven, bound: this.wholeBound() };
  }

  lift(solution: Solution): Solution {
    return fromFlags(liftCut(this.reduction, toFlags(solution, this.reduction.nodes.length)));
  }

  project(solution: Solution): Solution {
    const { nodes } = this.reduction;
    const sides = toFlags(solution, this.size);
    return fromFlags(new Uint8Array(nodes.length).map((_, node) => sides[nodes[node]]));
  }

  /** The cut that the bound and the search set out from. */
  private begin(start: Solution, work: Work): PartedCut {
    if (this.current) return this.current;
    const { sides, values } = this.weigh(start, work);
    // Only the hand-written rule is sure to solve bipartite components.
    const other = this.constructed ? null : this.weigh(this.construct(work), work);
    other?.values.forEach((value, part) => {
      if (value <= values[part]) return;
      values[part] = value;
      for (const node of nodesOf(this.components, part)) sides[node] = other.sides[node];
    });
    this.current = { sides, values };
    return this.current;
  }

  private weigh(solution: Solution, work: Work): PartedCut {
    const { graph } = this.kernel;
    const sides = toFlags(solution, rowCount(graph));
    const halves = new Float64Array(sides.length).map((_, node) => cutAt(graph, sides, node) / 2);
    work.spend(15 * sides.length + 2 * graph.targets.length);
    return { sides, values: sumByLabel(halves, this.components.labels, this.bounds.length) };
  }

  private wholeBound(): number {
    return this.bounds.reduce((sum, bound) => sum + bound, this.reduction.offset) * this.unit;
  }
}
