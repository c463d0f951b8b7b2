/**
 * The weighted clique cover bound: Warren and Hicks, "Combinatorial Branch-and-Bound for the Maximum Weight
 * Independent Set Problem", 2006. Cliques may overlap, and share out the weight of their common nodes.
 */
import type { Work } from "../../../support/work.ts";
import type { CoverGraph } from "../instance.ts";

export interface CliquePacking {
  /** What each clique proves, credited to its first node: a component's credits add up to its bound. */
  credits: Float64Array;
  /** The first node of each node's last clique. With equal weights this partitions the graph. */
  leaders: Int32Array;
}

/** Packs cliques into the node weights. A cover pays for all but one node of each. */
export function packCliques({ graph, weights }: CoverGraph, work: Work): CliquePacking {
  const { offsets } = graph;
  const size = weights.length;
  const left = weights.slice();
  const credits = new Float64Array(size);
  const leaders = new Int32Array(size);
  const grower = new CliqueGrower({ graph, weights: left });
  // Nodes of low degree have the fewest cliques to choose from, so they choose first.
  const order = new Float64Array(size)
    .map((_, node) => (offsets[node + 1] - offsets[node]) * size + node)
    .sort();
  work.spend(2000 + 130 * size);
  for (let at = 0; at < size; at++) {
    const node = order[at] % size;
    while (left[node] > 0) {
      const count = grower.grow(node, work);
      let amount = left[node];
      for (let member = 0; member < count; member++) amount = Math.min(amount, left[grower.clique[member]]);
      for (let member = 0; member < count; member++) {
        left[grower.clique[member]] -= amount;
        leaders[grower.clique[member]] = node;
      }
      leaders[node] = node;
      left[node] -= amount;
      credits[node] += amount * count;
      if (work.exhausted) break;
    }
  }
  return { credits, leaders };
}

class CliqueGrower {
  /** The members found, without the node that they were grown around. */
  readonly clique: Int32Array;
  private readonly cover: CoverGraph;
  private readonly marks: Int32Array;
  private mark = 0;

  constructor(cover: CoverGraph) {
    this.cover = cover;
    this.clique = new Int32Array(cover.weights.length);
    this.marks = new Int32Array(cover.weights.length);
  }

  /**
   * Returns the clique's size. It takes next the candidate that keeps most others. With no work left it
   * takes any, and stops before the clique costs more than a few times the node's degree.
   */
  grow(node: number, work: Work): number {
    const { clique, marks } = this;
    const { graph, weights } = this.cover;
    const { offsets, targets } = graph;
    let end = 0;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (weights[targets[entry]] > 0) clique[end++] = targets[entry];
    }
    const degree = offsets[node + 1] - offsets[node];
    let allowance = 64 + 8 * degree;
    work.spend(30 + 2 * degree);
    for (let size = 0; size < end - 1; size++) {
      const place = work.exhausted ? size : this.bestCandidate(size, end, work);
      const member = clique[place];
      clique[place] = clique[size];
      clique[size] = member;
      const entries = offsets[member + 1] - offsets[member] + end - size;
      if (work.exhausted) allowance -= entries;
      if (allowance < 0) return size + 1;
      work.spend(2 * entries);
      this.mark++;
      for (let entry = offsets[member]; entry < offsets[member + 1]; entry++)
        marks[targets[entry]] = this.mark;
      let kept = size + 1;
      for (let at = kept; at < end; at++) if (marks[clique[at]] === this.mark) clique[kept++] = clique[at];
      end = kept;
    }
    return end;
  }

  private bestCandidate(start: number, end: number, work: Work): number {
    const { clique, marks } = this;
    const { offsets, targets } = this.cover.graph;
    const mark = ++this.mark;
    for (let at = start; at < end; at++) marks[clique[at]] = mark;
    let best = start;
    let bestScore = -1;
    for (let at = start; at < end; at++) {
      const degree = offsets[clique[at] + 1] - offsets[clique[at]];
      let score = 1 / (1 + degree);
      for (let entry = offsets[clique[at]]; entry < offsets[clique[at] + 1]; entry++) {
        score += +(marks[targets[entry]] === mark);
      }
      work.spend(15 + 2.5 * degree);
      if (score > end - start - 1) return at;
      if (score > bestScore) {
        best = at;
        bestScore = score;
      }
    }
    return best;
  }
}
