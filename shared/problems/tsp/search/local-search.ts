import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { LongEdgeLinks } from "../graph/long-edges.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { TourParameters } from "../parameters.ts";
import type { CandidateLists } from "./candidate-lists.ts";
import { KOptMove } from "./k-opt-move.ts";
import { type Depth, LinKernighan } from "./lin-kernighan.ts";
import { SubtourPatcher } from "./subtour-patcher.ts";
import type { Tour } from "./tour.ts";

/** The candidate lists and operators that the search stages share. They work on one tour at a time. */
export class LocalSearch {
  readonly graph: SymmetricInstance;
  readonly candidates: CandidateLists;
  readonly random: Random;
  readonly parameters: TourParameters;
  readonly move: KOptMove;
  readonly patcher: SubtourPatcher;
  readonly linKernighan: LinKernighan;
  private readonly links: LongEdgeLinks;

  constructor(
    graph: SymmetricInstance,
    candidates: CandidateLists,
    { random, parameters }: Pick<LocalSearch, "random" | "parameters">,
  ) {
    this.parameters = parameters;
    this.graph = graph;
    this.candidates = candidates;
    this.random = random;
    this.move = new KOptMove(graph);
    this.patcher = new SubtourPatcher(graph, candidates, this.move);
    this.linKernighan = new LinKernighan(graph, candidates, this.move, this.patcher);
    this.links = new LongEdgeLinks(graph, parameters);
  }

  /** Runs Lin-Kernighan from every node, but begins no chain at an edge of `settled`, a tour already improved. */
  improve(tour: Tour, depth: Depth, work: Work, settled?: Tour): void {
    const first = this.random.below(tour.size);
    for (let step = 0; step < tour.size; step++)
      this.linKernighan.activate(tour.nodes[(first + step) % tour.size]);
    this.move.workOn(tour, work);
    this.linKernighan.run(depth, { settled });
  }

  /** Runs it from the ends of the long edges, with links between them. Returns whether that gained. */
  improveLongEdges(tour: Tour, depth: Depth, work: Work): boolean {
    if (work.exhausted) return false;
    const links = this.links.of(tour.nodes, work);
    this.candidates.setLinks(links);
    for (let edge = 0; edge < links.count; edge++) this.linKernighan.activate(links.ends[2 * edge]);
    this.move.workOn(tour, work);
    return this.linKernighan.run(depth);
  }
}
