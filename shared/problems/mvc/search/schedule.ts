import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { allEqual, countOf, flaggedTotal, meanOf } from "../../common/subsets.ts";
import { lpBound } from "../bound/cutting-planes.ts";
import { iteratedGreedy } from "../bound/iterated-greedy.ts";
import type { CoverGraph } from "../instance.ts";
import { annealCover } from "./annealing.ts";
import { branchAndBound } from "./branch-and-bound.ts";
import { branchAndReduce } from "./branch-and-reduce.ts";
import { dynamicLocalSearch } from "./dynamic-local-search.ts";
import { NuMvc } from "./numvc.ts";
import { LARGEST_DOMAIN, searchUlsa } from "./ulsa.ts";

/** Branch and bound closes this many nodes at once. */
const TINY = 48;
/** Branch and bound, and rotation, have a chance only where a cover spares this few nodes. */
const FEW_SPARED = 48;
const CLOSABLE_NODES = 1000;
/** Branch and reduce has a chance where the bound is within this many mean weights. */
const CLOSABLE_GAP = 7;
/** With less than this for each node, edge weighting does not settle, and annealing does better. */
const SETTLING_MS = 0.05;
/** The share of all pairs that are edges, past which annealing freezes. */
const DENSE = 0.08;
/** In a sparse graph, a partition beats the relaxation only if its cliques hold this many nodes each. */
const LARGE_CLIQUES = 4;
/** A partition guides the search if this share of its cliques can spare a node. */
const TIGHT = 0.88;
const PARTITIONED_NODES = 10_000;
/** The search over choices may keep a word for each pair of a node and a clique. */
const LARGEST_CHOICE_TABLE = 1e6;

/** One connected graph, with what the bound found in it. */
export interface CoverPart extends CoverGraph {
  bound: number;
  /** A label for each node. With equal weights, the nodes of one label are a clique. */
  cliques: Int32Array;
}

/** Improves `best` in place, with the searches that suit the graph. Returns a bound, at least the given one. */
export function searchCover(part: CoverPart, best: Uint8Array, work: Work, random: Random): number {
  const search = new PartSearch(part, best, work, random);
  search.run();
  return search.bound;
}

/** Each step takes a share of the work that is left, and does nothing once the cover meets the bound. */
class PartSearch {
  bound: number;
  private readonly part: CoverPart;
  private readonly best: Uint8Array;
  private readonly work: Work;
  private readonly random: Random;

  constructor(part: CoverPart, best: Uint8Array, work: Work, random: Random) {
    this.bound = part.bound;
    this.part = part;
    this.best = best;
    this.work = work;
    this.random = random;
  }

  run(): void {
    const { part, best, work, random } = this;
    const size = best.length;
    const dense = part.graph.targets.length > DENSE * size * size;
    const hurried = !dense && work.remainingMs < SETTLING_MS * size;
    const equal = allEqual(part.weights);
    if (size <= TINY) this.close(0.7);

    // A first good cover, by which to judge the graph.
    if (!hurried) this.weighEdges(Math.min(0.1, (size * (2e-3 + size * 1e-5)) / work.remainingMs));
    const spared = countOf(best, 0);
    if (equal && size <= PARTITIONED_NODES && (dense || size >= LARGE_CLIQUES * spared))
      this.partition(spared);
    if (spared <= FEW_SPARED) {
      if (size <= CLOSABLE_NODES) this.close(size <= 150 ? 0.5 : size <= 320 ? 0.3 : 0.05);
      if (equal && dense && this.isOpen) dynamicLocalSearch(part.graph, best, work.share(0.8), random);
    }
    if (!dense) this.searchSparse(hurried);
    if (!hurried) this.weighEdges(1);
  }

  private get weight(): number {
    return flaggedTotal(this.best, this.part.weights);
  }

  private get isOpen(): boolean {
    return !this.work.exhausted && this.weight > this.bound;
  }

  private searchSparse(hurried: boolean): void {
    const { part, best, work, random } = this;
    const relaxing = work.share(hurried ? 0.25 : 0.12);
    if (this.isOpen) this.bound = Math.max(this.bound, lpBound(part, this.weight, relaxing, random));
    const near = this.weight - this.bound <= CLOSABLE_GAP * meanOf(part.weights);
    const provable = near && !hurried && best.length <= CLOSABLE_NODES;
    // Annealing settles a small graph soon, and the rest is better spent on a proof.
    const annealing = hurried ? 1 : provable ? 0.05 : 0.4;
    if (this.isOpen) annealCover(part, best, this.bound, work.share(annealing), random);
    if (!provable) return;
    this.weighEdges(0.2);
    if (this.isOpen && branchAndReduce(part, best, work.share(0.65), random)) this.bound = this.weight;
  }

  private weighEdges(share: number): void {
    const { part, best, work, random } = this;
    if (this.isOpen) new NuMvc(part, best, random).run(this.bound, work.share(share));
  }

  private close(share: number): void {
    if (this.isOpen && branchAndBound(this.part, this.best, this.work.share(share))) this.bound = this.weight;
  }

  /** For equal weights. A cover holds all but one node of each clique. */
  private partition(spared: number): void {
    if (!this.isOpen) return;
    const { part, best, work, random } = this;
    const cliques = iteratedGreedy(part.graph, part.cliques, spared, work.share(0.03), random);
    this.bound = Math.max(this.bound, (best.length - rowCount(cliques)) * part.weights[0]);
    if (spared >= TIGHT * rowCount(cliques) && suitsChoices(cliques) && this.isOpen) {
      searchUlsa(part.graph, cliques, best, work.share(0.9), random);
    }
  }
}

/** Small cliques leave too few choices, and edge weighting does better there. */
function suitsChoices({ offsets, targets }: Adjacency): boolean {
  const fit = offsets.every((end, clique) => clique === 0 || end - offsets[clique - 1] <= LARGEST_DOMAIN);
  const count = offsets.length - 1;
  return fit && targets.length >= 8 * count && targets.length * count <= LARGEST_CHOICE_TABLE;
}
