/**
 * Basin hopping: Li and Scheraga, "Monte Carlo-minimization approach to the multiple-minima problem in protein
 * folding", 1987. A hop moves one node, lets the others descend, and only then faces the Metropolis test. So it
 * crosses the penalties of a QUBO's constraints in one step, at a temperature that suits the costs beside them.
 * Ours steers the temperature by the rate at which losses are accepted.
 */
import type { Work } from "../../../support/work.ts";
import { ENTRY_NS, MovingCut } from "./moving-cut.ts";

const HOP_NS = 70;
const SAMPLE_NS = 12;
const FLIP_NS = 25;
const CANDIDATE_NS = 3;

export class BasinHopper extends MovingCut {
  /** The nodes that the current hop has moved. */
  private readonly trail: number[] = [];
  /** Nodes whose move may gain, with repeats. */
  private readonly candidates: number[] = [];
  private meanLoss = 0;

  cool(heat: number, work: Work): void {
    const { parameters, random } = this.search;
    const { firstAcceptance, lastAcceptance, temperatureStep, quenchShare } = parameters;
    this.descendAll(work);
    const budget = work.remainingMs;
    const range = heat * Math.log(firstAcceptance / lastAcceptance);
    let temperature = 0;
    for (let hops = 0, rate = 0; !work.exhausted; hops++) {
      if (hops % 16 === 0) {
        const left = work.remainingMs / budget;
        rate = left < quenchShare ? 0 : lastAcceptance * Math.exp(range * left);
      }
      const before = this.value;
      this.hop(work);
      const loss = before - this.value;
      if (loss <= 0) continue;
      this.meanLoss += this.meanLoss === 0 ? loss : (loss - this.meanLoss) / 16;
      temperature ||= 2 * rate * this.meanLoss;
      const accepted = rate > 0 && loss < -temperature * Math.log(random.float());
      temperature *= 1 + temperatureStep * (rate - +accepted);
      if (!accepted) this.undo(work);
    }
    this.descendAll(work);
  }

  private hop(work: Work): void {
    const { spins, fields, trail, candidates } = this;
    const { parameters, random } = this.search;
    const samples = 1 + random.below(parameters.kickSamples * Math.sqrt(this.targets.length / spins.length));
    let kicked = random.below(spins.length);
    for (let sample = 1; sample < samples; sample++) {
      const other = random.below(spins.length);
      if (spins[other] * fields[other] > spins[kicked] * fields[kicked]) kicked = other;
    }
    let costNs = HOP_NS + SAMPLE_NS * samples;
    let count = 0;
    trail.length = 0;
    for (let node = kicked; node >= 0 && trail.length < parameters.longestHop; ) {
      count = this.flipAndCollect(node, count);
      trail.push(node);
      costNs +=
        FLIP_NS + 1.4 * ENTRY_NS * (this.offsets[node + 1] - this.offsets[node]) + CANDIDATE_NS * count;
      node = -1;
      let kept = 0;
      for (let at = 0, most = 0; at < count; at++) {
        const other = candidates[at];
        const gain = spins[other] * fields[other];
        if (gain <= 0 || other === kicked) continue;
        candidates[kept++] = other;
        if (gain <= most) continue;
        most = gain;
        node = other;
      }
      count = kept;
    }
    work.spend(costNs);
  }

  /** Lists the neighbours that now gain by moving, after the first `count` candidates. Returns the new count. */
  private flipAndCollect(node: number, count: number): number {
    const { targets, weights, fields, spins, candidates } = this;
    const change = -2 * spins[node];
    const end = this.offsets[node + 1];
    let listed = count;
    this.value += spins[node] * fields[node];
    spins[node] = -spins[node];
    for (let entry = this.offsets[node]; entry < end; entry++) {
      const other = targets[entry];
      const field = fields[other] + change * weights[entry];
      fields[other] = field;
      if (spins[other] * field > 0) candidates[listed++] = other;
    }
    return listed;
  }

  private undo(work: Work): void {
    let entries = 0;
    for (const node of this.trail) entries += this.flip(node);
    work.spend(FLIP_NS * this.trail.length + ENTRY_NS * entries);
  }

  /** One pass that takes every gain. */
  private descendAll(work: Work): void {
    const { spins, fields } = this;
    let costNs = 2 * spins.length;
    for (let node = 0; node < spins.length; node++) {
      if (spins[node] * fields[node] > 0) costNs += FLIP_NS + ENTRY_NS * this.flip(node);
    }
    work.spend(costNs);
  }
}
