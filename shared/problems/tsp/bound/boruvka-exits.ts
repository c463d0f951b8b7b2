import { Shortlist } from "../../../graph/costs.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";

const NODE_NS = 30;

/** One round of Boruvka's method over all edges: each component's exit is its cheapest edge to another. */
export class Exits {
  /** Where each node's cheapest edge out of its part led when it was last sought, or -1. */
  readonly targets: Int32Array;
  private readonly graph: SymmetricInstance;
  private readonly penalties: Float64Array;
  /** No edge out of a node's part is cheaper, with penalties. As the part grows, that stays true. */
  private readonly floors: Float64Array;
  /** The node of each part that was last searched from, or -1. */
  private readonly lastSearched: Int32Array;
  /** The most that a detour can save. */
  private readonly slack: number;
  private readonly list = new Shortlist(1);

  /** The special node takes no part. */
  constructor(graph: SymmetricInstance, penalties: Float64Array, special: number) {
    const { size, costs } = graph;
    this.graph = graph;
    this.penalties = penalties.slice().fill(Infinity, special, special + 1);
    this.floors = new Float64Array(size).fill(FIXED).fill(Infinity, special, special + 1);
    this.targets = new Int32Array(size).fill(-1);
    this.lastSearched = new Int32Array(size);
    this.slack = costs instanceof PointCosts ? Number(!costs.detoursNeverPay) : Infinity;
  }

  /** Lowers each part's key to that of its exit, and notes the node there. False if the work ran out. */
  find(groups: Int32Array, keys: Float64Array, nodes: Int32Array, work: Work): boolean {
    work.spend(groups.length * NODE_NS);
    this.lastSearched.fill(-1);
    // Exits from the last round that are still valid come first: they spare most of the searches.
    this.reuseExits(groups, keys, nodes);
    const { graph, penalties, floors, targets, lastSearched, list } = this;
    const find = graph.finder({ penalties, groups }, work);
    for (let node = 0; node < groups.length; node++) {
      const part = groups[node];
      if (floors[node] >= keys[part] || this.isRuledOut(node, lastSearched[part], keys[part])) continue;
      if (work.exhausted) return false;
      list.clear();
      find(node, list);
      lastSearched[part] = node;
      targets[node] = list.length > 0 ? list.items[0] : -1;
      floors[node] = list.limit + penalties[node];
      if (floors[node] >= keys[part]) continue;
      keys[part] = floors[node];
      nodes[part] = node;
    }
    return true;
  }

  private reuseExits(groups: Int32Array, keys: Float64Array, nodes: Int32Array): void {
    const { floors, targets } = this;
    for (let node = 0; node < groups.length; node++) {
      const part = groups[node];
      if (floors[node] >= keys[part] || targets[node] < 0 || groups[targets[node]] === part) continue;
      keys[part] = floors[node];
      nodes[part] = node;
    }
  }

  /** By the triangle inequality, a node is no nearer to a way out than `searched`, less the way between them. */
  private isRuledOut(node: number, searched: number, key: number): boolean {
    if (searched < 0 || this.slack === Infinity) return false;
    const { floors, penalties } = this;
    const floor =
      floors[searched] - penalties[searched] + penalties[node] - this.graph.cost(node, searched) - this.slack;
    if (floor < key) return false;
    floors[node] = floor;
    this.targets[node] = -1;
    return true;
  }
}
