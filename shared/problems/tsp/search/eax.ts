/**
 * Edge assembly crossover (EAX): Nagata and Kobayashi, "A Powerful Genetic Algorithm Using Edge Assembly
 * Crossover for the Traveling Salesman Problem", 2013. They make many offspring and keep the best. Ours
 * changes one parent in place: it takes each AB-cycle whose gain is worth the entropy that the population
 * loses.
 */
import type { Work } from "../../../support/work.ts";
import { AbCycles } from "./ab-cycles.ts";
import type { EdgeFrequencies } from "./edge-frequencies.ts";
import { THREE_OPT } from "./lin-kernighan.ts";
import type { LocalSearch } from "./local-search.ts";
import type { Tour } from "./tour.ts";

const SCAN_NS = 5;
const CYCLE_NODE_NS = 54;
const PAIRING_NODE_NS = 6;
const FREQUENCY_CUT_NS = 40;

export class Eax {
  private readonly search: LocalSearch;
  private readonly frequencies: EdgeFrequencies;
  private readonly cycles: AbCycles;

  constructor(search: LocalSearch, frequencies: EdgeFrequencies) {
    this.search = search;
    this.frequencies = frequencies;
    this.cycles = new AbCycles(search.graph.size, search.random);
  }

  /** `temperature` is the price of entropy, in the nodes' own scales. Returns the number of changes to `own`. */
  cross(own: Tour, donor: Tour, temperature: number, work: Work): number {
    const { cycles, frequencies } = this;
    const { move, linKernighan, graph } = this.search;
    move.workOn(own, work);
    work.spend(own.size * SCAN_NS + cycles.split(own, donor) * (CYCLE_NODE_NS + graph.costNs));
    let changes = 0;
    for (let cycle = 0; cycle < cycles.count && !work.exhausted; cycle++) {
      const from = cycles.starts[cycle];
      const to = cycles.starts[cycle + 1];
      if (this.adopt(from, to, temperature)) changes++;
    }
    linKernighan.run(THREE_OPT, { frequencies });
    return changes;
  }

  /** Applies an AB-cycle, if it is worthwhile. */
  private adopt(from: number, to: number, temperature: number): boolean {
    const { frequencies } = this;
    const { nodes } = this.cycles;
    const { move, patcher, linKernighan, candidates, parameters } = this.search;
    const { scales } = candidates;
    const gain = this.gainOf(nodes, from, to);
    if (gain < 0) return false;
    let loss = 0;
    let scale = 0;
    for (let step = from; step < to && temperature > 0; step += 2) {
      loss += frequencies.lossOfRemoving(nodes[step], nodes[step + 1]);
      loss += frequencies.lossOfAdding(nodes[step + 1], nodes[step + 2 < to ? step + 2 : from]);
      scale += scales[nodes[step]] + scales[nodes[step + 1]];
    }
    if (temperature > 0) move.work.spend(((to - from) * FREQUENCY_CUT_NS) / 2);
    const price = (temperature * scale) / (to - from);
    const allowance = gain - Math.max(0, price * loss);
    if (allowance < 0) return false;
    move.plan(nodes, from, to);
    const reach = Math.round(parameters.eaxPatchReach);
    const mayPair = this.cycles.count <= parameters.pairingCycles && allowance > 0;
    if (!patcher.close(allowance, reach) && !(mayPair && this.planPair(from, to, allowance))) return false;
    const patchedGain = move.gain();
    // A move that gains nothing is taken if it adds diversity.
    if (patchedGain < 0 || patchedGain <= price * (frequencies.lossOf(move) + 1e-9)) return false;
    frequencies.record(move);
    move.apply();
    move.work.spend(move.cuts * FREQUENCY_CUT_NS);
    // Patches bring in edges of neither parent, which nothing has yet tried to improve.
    for (let end = to - from; end < 2 * move.cuts; end++) linKernighan.activate(move.nodes[end]);
    return true;
  }

  /** Joins the subtours with the best other AB-cycle that touches two of them, where patching was too dear. */
  private planPair(from: number, to: number, allowance: number): boolean {
    const { move, patcher } = this.search;
    const { nodes, starts, count } = this.cycles;
    move.plan(nodes, from, to);
    const subtour = move.smallestSubtour(move.trace());
    let partner = -1;
    let partnerGain = -allowance;
    for (let other = 0; other < count; other++) {
      let inside = 0;
      for (let step = starts[other]; step < starts[other + 1]; step += 2) {
        if (move.subtourAt(move.tour.places[nodes[step]]) === subtour) inside += 2;
      }
      if (starts[other] === from || inside === 0 || inside === starts[other + 1] - starts[other]) continue;
      const gain = this.gainOf(nodes, starts[other], starts[other + 1]);
      if (gain <= partnerGain) continue;
      partner = other;
      partnerGain = gain;
    }
    move.work.spend(starts[count] * PAIRING_NODE_NS);
    if (partner < 0) return false;
    move.include(nodes, starts[partner], starts[partner + 1]);
    return patcher.close(allowance + partnerGain, Math.round(this.search.parameters.eaxPatchReach));
  }

  /** -Infinity if an earlier move has taken one of the edges that it would cut. */
  private gainOf(nodes: Int32Array, from: number, to: number): number {
    const { graph, move } = this.search;
    let gain = 0;
    for (let step = from; step < to; step += 2) {
      const node = nodes[step + 1];
      if (!move.tour.has(nodes[step], node)) return -Infinity;
      gain += graph.cost(nodes[step], node) - graph.cost(node, nodes[step + 2 < to ? step + 2 : from]);
    }
    return gain;
  }
}
