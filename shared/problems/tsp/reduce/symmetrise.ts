import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { Relaxation } from "../bound/held-karp.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import { type TourInstance, tourInstance } from "../instance.ts";

/** How much the way back may differ from a short arc, on average and as a share of both together. */
const MOST_SKEW = 0.2;
/** Below this the one-way search needs no help. */
const LEAST_CITIES = 60;
const ENTRY_NS = 4;

/**
 * The two-way form of a matrix that is nearly symmetric, as road times are; otherwise null. Its search may
 * turn stretches round, which the one-way search cannot, and so it finds the shape of the tour far sooner.
 */
export function symmetrise(
  { costs, route, size }: TourInstance,
  nearest: EdgeList,
  work: Work,
): TourInstance | null {
  if (costs.symmetric || !(costs instanceof MatrixCosts) || size < LEAST_CITIES) return null;
  const stops = route.roundTrip ? size : size + 1;
  let skew = 0;
  let arcs = 0;
  for (let edge = 0; edge < nearest.count; edge++) {
    const from = nearest.ends[2 * edge];
    const to = nearest.ends[2 * edge + 1] - stops;
    if (from >= size || to < 0 || to >= size || from === to) continue;
    const [there, back] = [costs.cost(from, to), costs.cost(to, from)];
    if (there !== back)
      skew += back === Infinity ? 1 : Math.abs(there - back) / (Math.abs(there) + Math.abs(back));
    arcs++;
  }
  if (skew > MOST_SKEW * arcs) return null;
  const table = new Float64Array(size * size);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++)
      table[a * size + b] = table[b * size + a] = middle(costs.cost(a, b), costs.cost(b, a));
  }
  const twin = new MatrixCosts({ kind: "matrix", size, costs: table });
  work.spend(size * size * ENTRY_NS + twin.buildNs);
  return tourInstance(twin, route);
}

/** The mean, unless one way is barred or very dear. An edge is missing only if both arcs are. */
function middle(there: number, back: number): number {
  const low = Math.min(there, back);
  return low === Infinity ? low : low + Math.min(Math.abs(there - back), Math.abs(low)) / 2;
}

/** Gives the doubled graph the twin's penalties, and both arcs of each of its edges. */
export function liftRelaxation(twin: Relaxation, graph: SymmetricInstance, found: Relaxation): void {
  const stops = graph.size / 2;
  found.penalties.set(twin.penalties);
  found.penalties.set(twin.penalties, stops);
  for (let end = 0; end < 2 * twin.edges.count; end++) {
    const from = twin.edges.ends[end];
    const to = stops + twin.edges.ends[end ^ 1];
    if (graph.cost(from, to) < graph.missing) found.edges.add(from, to, graph.cost(from, to));
  }
}
