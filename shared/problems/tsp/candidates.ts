import { openFilter, Shortlist } from "../../graph/costs.ts";
import type { Work } from "../../support/work.ts";
import { EdgeList } from "./edge-list.ts";
import { FIXED, type Ring } from "./ring.ts";

/** Each node's cheapest edges. */
export function nearestEdges(ring: Ring, count: number, work: Work): EdgeList {
  const find = ring.finder(openFilter(ring.size));
  const list = new Shortlist(count);
  const edges = new EdgeList(ring.size * count);
  for (let node = 0; node < ring.size; node++) {
    list.clear();
    work.spend(find(node, list));
    for (let slot = 0; slot < list.length; slot++) {
      if (list.keys[slot] > FIXED) edges.add(node, list.items[slot], list.keys[slot]);
    }
  }
  return edges;
}
