import { type Filter, openFilter, Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import type { TourParameters } from "../parameters.ts";
import { EdgeList } from "./edge-list.ts";
import { FIXED, type SymmetricInstance } from "./symmetric-instance.ts";

const LINKS_PER_END = 6;
const NODE_NS = 10;
const END_NS = 150;

/**
 * Edges between the ends of a cycle's long edges. Long edges decide the order of clusters, and only such
 * edges, which no list of near neighbours holds, can trade one for another.
 */
export class LongEdgeLinks {
  private readonly graph: SymmetricInstance;
  /** Hides every node but the ends. */
  private readonly filter: Filter;
  private readonly legs: Float64Array;
  private readonly parameters: TourParameters;

  constructor(graph: SymmetricInstance, parameters: TourParameters) {
    this.parameters = parameters;
    this.graph = graph;
    this.filter = openFilter(graph.size);
    this.legs = new Float64Array(graph.size);
  }

  /** Listed end by end, nearest first. */
  of(cycle: Int32Array, work: Work): EdgeList {
    const { graph, filter } = this;
    const ends = this.showEnds(cycle);
    const links = new EdgeList(ends.length * LINKS_PER_END);
    work.spend(graph.size * (NODE_NS + graph.costNs));
    if (ends.length === 0) return links;
    const find = graph.finder(filter, work);
    const list = new Shortlist(LINKS_PER_END);
    for (const end of ends) {
      if (work.exhausted) break;
      list.clear();
      find(end, list);
      work.spend(END_NS);
      links.addListed(end, list);
    }
    return links;
  }

  private showEnds(cycle: Int32Array): number[] {
    const { graph, legs } = this;
    const { size } = graph;
    const penalties = this.filter.penalties.fill(Infinity);
    let sum = 0;
    let real = 0;
    for (let place = 0, previous = cycle[size - 1]; place < size; previous = cycle[place++]) {
      legs[place] = graph.cost(previous, cycle[place]);
      if (legs[place] === FIXED || legs[place] >= graph.missing) continue;
      sum += Math.abs(legs[place]);
      real++;
    }
    const long = (this.parameters.longEdge * sum) / real;
    const ends: number[] = [];
    for (let place = 0; place < size; place++) {
      if (!(legs[place] > long || legs[place + 1 < size ? place + 1 : 0] > long)) continue;
      penalties[cycle[place]] = 0;
      ends.push(cycle[place]);
    }
    return ends;
  }
}
