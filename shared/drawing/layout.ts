import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { ReadInstance } from "../formats/read-instance.ts";
import { type Adjacency, undirected } from "../graph/adjacency.ts";
import type { MatrixData, PointData, SetData } from "../graph/instance-data.ts";

/** Where to draw an instance. A set cover's nodes are its sets, then its elements. */
export interface Layout {
  x: Float64Array;
  y: Float64Array;
  sources: Int32Array;
  targets: Int32Array;
}

type Places = Pick<Layout, "x" | "y">;

const NO_LINKS = { sources: new Int32Array(0), targets: new Int32Array(0) };
/** d3-force's own length of a link. */
const LINK_LENGTH = 30;
/** Ticks times nodes, which keeps any layout to about a second. */
const FORCE_WORK = 120_000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function layOut({ data, positions }: Pick<ReadInstance, "data" | "positions">): Layout {
  // A graph or a matrix whose places are all known goes on its map.
  if ((data.kind === "edges" || data.kind === "matrix") && positions && !positions.lat.some(Number.isNaN)) {
    const { sources, targets } = data.kind === "edges" ? data : NO_LINKS;
    return { ...placePoints({ metric: "sphere", x: positions.lat, y: positions.lon }), sources, targets };
  }
  if (data.kind === "points") return { ...placePoints(data), ...NO_LINKS };
  if (data.kind === "matrix") return { ...placeMatrix(data), ...NO_LINKS };
  const { nodeCount, sources, targets } = data.kind === "sets" ? memberships(data) : data;
  if (data.kind === "sets" && data.places) return { ...placePoints(data.places), sources, targets };
  const graph = undirected(nodeCount, sources, targets, null);
  const start = embed(nodeCount, (node) => hopsFrom(graph, node));
  return { ...relax(start, sources, targets), sources, targets };
}

function placePoints({ metric, x, y }: Pick<PointData, "metric" | "x" | "y">): Places {
  if (metric !== "sphere" && metric !== "GEO") return { x, y };
  const radians = Math.PI / 180;
  const total = (values: Float64Array, term: (angle: number) => number): number =>
    values.reduce((sum, degrees) => sum + term(degrees * radians), 0);
  // Longitudes are taken from their circular mean, so that the date line splits no region.
  const middle = Math.atan2(total(y, Math.sin), total(y, Math.cos)) / radians;
  const narrowing = total(x, Math.cos) / x.length;
  return { x: y.map((lon) => (((((lon - middle) % 360) + 540) % 360) - 180) * narrowing), y: x };
}

function placeMatrix({ size, costs }: MatrixData): Places {
  const places = embed(size, (from) => {
    const row = costs
      .slice(from * size, (from + 1) * size)
      .map((cost, to) => (to === from ? 0 : Math.max(0, Math.min(cost, costs[to * size + from]))));
    const longest = row.reduce((most, cost) => (cost < Infinity ? Math.max(most, cost) : most), 0);
    return row.map((cost) => Math.min(cost, longest));
  });
  // Costs that no plane can show leave cities on top of each other.
  const nodes = toNodes(places, 0.001);
  forceSimulation(nodes)
    .stop()
    .force("apart", forceCollide(LINK_LENGTH / 4))
    .tick(Math.min(30, Math.floor(FORCE_WORK / size)));
  return toPlaces(nodes);
}

function memberships({ offsets, elements, elementCount, costs }: SetData) {
  const sources = new Int32Array(elements.length);
  for (let set = 0; set < costs.length; set++) sources.fill(set, offsets[set], offsets[set + 1]);
  const targets = elements.map((element) => costs.length + element);
  return { nodeCount: costs.length + elementCount, sources, targets };
}

/** Nodes out of reach count as one hop past the farthest. */
function hopsFrom({ offsets, targets }: Adjacency, start: number): Float64Array {
  const hops = new Float64Array(offsets.length - 1).fill(-1);
  const queue = [start];
  hops[start] = 0;
  for (const node of queue) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (hops[targets[entry]] >= 0) continue;
      hops[targets[entry]] = hops[node] + 1;
      queue.push(targets[entry]);
    }
  }
  const beyond = hops[queue[queue.length - 1]] + 1;
  return hops.map((count) => (count < 0 ? beyond : count));
}

/** FastMap: each axis runs between two far nodes. It needs only six rows of distances. */
function embed(count: number, distancesFrom: (node: number) => Float64Array): Places {
  const axis = (taken: Float64Array): Float64Array => {
    const squares = (from: number): Float64Array =>
      distancesFrom(from).map((distance, to) => Math.max(0, distance ** 2 - (taken[to] - taken[from]) ** 2));
    const farthest = (row: Float64Array): number => row.reduce((far, d, at) => (d > row[far] ? at : far), 0);
    const fromFirst = squares(farthest(squares(0)));
    const last = farthest(fromFirst);
    const fromLast = squares(last);
    const span = Math.sqrt(fromFirst[last]) || 1;
    return fromFirst.map((square, node) => (square - fromLast[node]) / (2 * span));
  };
  const none = new Float64Array(count);
  if (count === 0) return { x: none, y: none };
  const x = axis(none);
  return { x, y: axis(x) };
}

/** At the forces' scale, each node moved by up to `nudge` of the radius so that none coincide. */
function toNodes({ x, y }: Places, nudge: number): { x: number; y: number }[] {
  const reach = x.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const scale = (LINK_LENGTH * Math.sqrt(x.length)) / reach;
  return Array.from(x, (_, node) => {
    const shift = nudge * reach * scale * Math.sqrt((node * Math.SQRT2) % 1);
    return {
      x: x[node] * scale + shift * Math.cos(node * GOLDEN_ANGLE),
      y: y[node] * scale + shift * Math.sin(node * GOLDEN_ANGLE),
    };
  });
}

function toPlaces(nodes: { x: number; y: number }[]): Places {
  return { x: Float64Array.from(nodes, ({ x }) => x), y: Float64Array.from(nodes, ({ y }) => y) };
}

function relax(start: Places, sources: Int32Array, targets: Int32Array): Places {
  const nodes = toNodes(start, 0.1);
  const ticks = Math.min(300, Math.floor(FORCE_WORK / (nodes.length + sources.length / 20)));
  if (ticks < 5) return toPlaces(nodes);
  const links = Array.from(sources, (source, link) => ({ source, target: targets[link] }));
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("links", forceLink(links.filter(({ source, target }) => source !== target)))
    .force("apart", forceManyBody().strength(-80))
    .force("x", forceX().strength(0.04))
    .force("y", forceY().strength(0.07))
    .tick(ticks);
  return toPlaces(nodes);
}
