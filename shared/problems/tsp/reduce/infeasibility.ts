/**
 * Quick proofs that no tour exists. Articulation points are found as in Tarjan, "Depth-First Search and
 * Linear Graph Algorithms", 1972.
 */
import { type Adjacency, rowCount, sequence, transpose } from "../../../graph/adjacency.ts";
import type { Costs } from "../../../graph/costs.ts";
import type { Route } from "../../../graph/instance-data.ts";
import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import { SparseCosts } from "../../../graph/sparse-costs.ts";
import { EdgewiseError, type Namer } from "../../../support/errors.ts";

const STOPS_ADVICE = 'To pass nodes more than once, as on roads, list the "stops", or set that to "all".';

export function noTourExists(
  { route, costs }: { route: Route; costs: Costs },
  reason = "every order of the nodes needs an arc that is missing",
): EdgewiseError {
  const fix = route.roundTrip ? 'Add arcs, or set "roundTrip" to false.' : "Add arcs, or choose other ends.";
  const advice = costs instanceof SparseCosts ? ` ${STOPS_ADVICE}` : "";
  const detail = `No ${route.roundTrip ? "tour" : "path"} visits every node exactly once: ${reason}. ${fix}${advice}`;
  return new EdgewiseError("unsolved", "no-solution-exists", detail);
}

/** A reason, found in linear time, why the arcs allow no tour. null does not mean that one exists. */
export function findInfeasibility(costs: Costs, route: Route, name: Namer): string | null {
  const outgoing = costs.size < 2 ? null : scarceArcs(costs);
  if (!outgoing) return null;
  const incoming = costs.symmetric ? outgoing : transpose(outgoing, costs.size);
  const start = route.start ?? (route.roundTrip ? 0 : null);
  const end = route.roundTrip ? start : route.end;
  return (
    deadEnd(incoming, start, name, "into") ??
    deadEnd(outgoing, end, name, "out of") ??
    unreached(outgoing, start, sequence(costs.size), name, false) ??
    unreached(incoming, end, sequence(costs.size), name, true) ??
    bottleneck(costs.symmetric ? [outgoing] : [outgoing, incoming], route, name)
  );
}

/** On a road network it is enough that the stops can be reached, and that the route can go on from them. */
export function findUnreachableStop(
  roads: SparseCosts,
  stops: Int32Array,
  route: Route,
  name: Namer,
): string | null {
  if (stops.length < 2) return null;
  const start = route.start ?? (route.roundTrip || roads.symmetric ? stops[0] : null);
  const end = route.roundTrip ? start : route.end;
  return (
    unreached(roads.outgoing, start, stops, name, false) ?? unreached(roads.incoming, end, stops, name, true)
  );
}

/** The arcs, unless there are so many that a tour is sure to exist. */
function scarceArcs(costs: Costs): Adjacency | null {
  if (costs instanceof SparseCosts) return costs.outgoing;
  if (!(costs instanceof MatrixCosts) || costs.missingArcs < costs.size / 2 - 2) return null;
  const { size } = costs;
  const offsets = new Int32Array(size + 1);
  const targets = new Int32Array(size * (size - 1) - costs.missingArcs);
  for (let from = 0, filled = 0; from < size; offsets[++from] = filled) {
    for (let to = 0; to < size; to++)
      if (to !== from && costs.cost(from, to) < Infinity) targets[filled++] = to;
  }
  return { offsets, targets };
}

/** Only one end of the path can do without an arc on this side. */
function deadEnd({ offsets }: Adjacency, excused: number | null, name: Namer, side: string): string | null {
  let other = -1;
  for (let city = 0; city + 1 < offsets.length; city++) {
    if (offsets[city + 1] > offsets[city] || city === excused) continue;
    if (excused !== null) return `no arc leads ${side} ${name(city)}`;
    if (other >= 0) return `no arc leads ${side} ${name(other)} or ${name(city)}`;
    other = city;
  }
  return null;
}

/** With `backwards`, `arcs` lists those into each node. */
function unreached(
  arcs: Adjacency,
  origin: number | null,
  wanted: Int32Array,
  name: Namer,
  backwards: boolean,
): string | null {
  if (origin === null) return null;
  const reached = new Uint8Array(rowCount(arcs));
  reached[origin] = 1;
  const queue = [origin];
  for (const city of queue) {
    for (let entry = arcs.offsets[city]; entry < arcs.offsets[city + 1]; entry++) {
      if (!reached[arcs.targets[entry]]) queue.push(arcs.targets[entry]);
      reached[arcs.targets[entry]] = 1;
    }
  }
  const lost = wanted.find((node) => !reached[node]);
  if (lost === undefined) return null;
  return backwards
    ? `there is no way from ${name(lost)} to ${name(origin)}`
    : `${name(lost)} cannot be reached from ${name(origin)}`;
}

/** Ignoring directions: parts that hang on a single node, and two sides of unequal size. */
function bottleneck(sides: Adjacency[], route: Route, name: Namer): string | null {
  const size = rowCount(sides[0]);
  const root = route.start ?? route.end ?? 0;
  const { found, parents, blocks, colours, bipartite } = searchDepthFirst(sides, root);
  if (found.includes(-1)) return `${name(found.indexOf(-1))} is not connected to ${name(root)}`;
  // A path that enters a pendant block cannot leave it, so it must end there.
  const looseEnds = route.roundTrip ? 0 : route.start === null && route.end === null ? 2 : 1;
  const farEnd = route.start === null ? null : route.end;
  const holds = ({ top, after }: PendantBlock, city: number): boolean =>
    found[city] >= found[top] && found[city] < after;
  const innermost = blocks.filter((block, index) => index === 0 || !holds(block, blocks[index - 1].top));
  const trapped =
    innermost[looseEnds] ?? (farEnd === null ? undefined : blocks.find((block) => !holds(block, farEnd)));
  const rootSplits = blocks.some(({ top }) => parents[top] === root);
  const block =
    trapped ?? (looseEnds < 2 && rootSplits ? blocks.find(({ top }) => parents[top] === root) : null);
  if (block)
    return `${name(block.top)} is cut off but for ${name(parents[block.top])}, which would be passed twice`;
  const odd = colours.reduce((count, colour) => count + colour, 0);
  if (!bipartite || Math.abs(size - 2 * odd) <= (route.roundTrip ? 0 : 1)) return null;
  const larger = name(colours.indexOf(2 * odd > size ? 1 : 0));
  return `every arc joins one of ${Math.max(odd, size - odd)} nodes, such as ${larger}, to one of only ${Math.min(odd, size - odd)} others`;
}

/** A subtree joined to the rest only through its parent: the nodes found from `top` until `after`. */
interface PendantBlock {
  top: number;
  after: number;
}

/** Tarjan's low points. Blocks come out innermost first. */
function searchDepthFirst(sides: Adjacency[], root: number) {
  const size = rowCount(sides[0]);
  const found = new Int32Array(size).fill(-1);
  const low = new Int32Array(size);
  const parents = new Int32Array(size).fill(-1);
  const colours = new Uint8Array(size);
  const cursors = sides.map(({ offsets }) => offsets.slice());
  const blocks: PendantBlock[] = [];
  let bipartite = true;
  let count = 1;
  found[root] = 0;
  for (let city = root; city >= 0; ) {
    const side = cursors[0][city] < sides[0].offsets[city + 1] ? 0 : sides.length - 1;
    if (cursors[side][city] < sides[side].offsets[city + 1]) {
      const other = sides[side].targets[cursors[side][city]++];
      if (found[other] < 0) {
        found[other] = low[other] = count++;
        parents[other] = city;
        colours[other] = 1 - colours[city];
        city = other;
      } else {
        low[city] = Math.min(low[city], found[other]);
        if (colours[other] === colours[city]) bipartite = false;
      }
      continue;
    }
    const parent = parents[city];
    if (parent >= 0) {
      low[parent] = Math.min(low[parent], low[city]);
      const isAllElse = count - found[city] === size - 1;
      if (low[city] >= found[parent] && !isAllElse) blocks.push({ top: city, after: count });
    }
    city = parent;
  }
  return { found, parents, blocks, colours, bipartite };
}
