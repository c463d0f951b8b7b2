import type { AbCycles } from "./ab-cycles.ts";
import type { LocalSearch } from "./local-search.ts";

const NODE_NS = 34;

/**
 * A long AB-cycle mixes good stretches with bad. Where it passes close to itself, a chord (one
 * candidate edge) closes a stretch of it into a shorter cycle, which may gain though the whole does not.
 */
export class Chords {
  /** The last stretch found, as an alternating cycle. */
  readonly path: Int32Array;
  private readonly search: LocalSearch;
  private readonly cycles: AbCycles;
  /** The gain of the cycle's steps before each one. */
  private readonly gains: Float64Array;
  /** The step at which a cycle last cut an edge from each node. Entries of other cycles are stale. */
  private readonly stepOf: Int32Array;

  constructor(search: LocalSearch, cycles: AbCycles) {
    this.search = search;
    this.cycles = cycles;
    this.path = new Int32Array(cycles.nodes.length);
    this.gains = new Float64Array(cycles.nodes.length + 1);
    this.stepOf = new Int32Array(search.graph.size);
  }

  /** Puts the stretch that gains most in `path`, and returns its length; 0 if none gains. */
  find(cycle: number): number {
    const { gains, stepOf, path } = this;
    const { graph, candidates, move } = this.search;
    const { width, targets, costs, penalties } = candidates;
    const { nodes, starts } = this.cycles;
    const from = starts[cycle];
    const to = starts[cycle + 1];
    gains[from] = 0;
    for (let step = from; step < to; step += 2) {
      const node = nodes[step + 1];
      stepOf[nodes[step]] = step;
      gains[step + 1] = gains[step] + graph.cost(nodes[step], node);
      gains[step + 2] = gains[step + 1] - graph.cost(node, nodes[step + 2 < to ? step + 2 : from]);
    }
    let bestGain = 0;
    let first = 0;
    let length = 0;
    for (let last = from + 1; last < to; last += 2) {
      const node = nodes[last];
      const following = last + 1 < to ? last + 1 : from;
      for (let entry = node * width; entry < (node + 1) * width && costs[entry] < Infinity; entry++) {
        const target = targets[entry];
        const step = stepOf[target];
        if (step < from || step >= to || nodes[step] !== target || step === following) continue;
        const stretch = gains[last] - gains[step] + (step > last ? gains[to] : 0);
        const gain = stretch - (costs[entry] - penalties[node] - penalties[target]);
        if (!(gain > bestGain) || move.tour.has(node, target)) continue;
        bestGain = gain;
        first = step;
        length = last + 1 - step + (step > last ? to - from : 0);
      }
    }
    for (let slot = 0, step = first; slot < length; slot++) {
      path[slot] = nodes[step];
      step = step + 1 < to ? step + 1 : from;
    }
    move.work.spend((to - from) * (NODE_NS + graph.costNs));
    return length;
  }
}
