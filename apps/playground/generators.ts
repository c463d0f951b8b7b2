import Delaunator from "delaunator";
import Flatbush from "flatbush";
import type { Random } from "../../shared/support/random.ts";

/** Writes the text of an instance with `size` cities, nodes or sets. */
export type Generator = (size: number, random: Random) => string;

type Point = [number, number];

const WIDTH = 15_000;
const HEIGHT = 10_000;

export const scatteredCities: Generator = (size, random) => csv("x,y", scatter(size, random));

export const clusteredCities: Generator = (size, random) => {
  const centres = scatter(Math.ceil(Math.sqrt(size) / 1.5), random);
  const spread = HEIGHT / (5 * Math.sqrt(centres.length));
  const near = (centre: Point): number[] => centre.map((at) => Math.round(at + spread * random.normal()));
  return csv(
    "x,y",
    Array.from({ length: size }, () => near(random.pick(centres))),
  );
};

export const roadNetwork: Generator = (size, random) => csv("source,target", roads(size, random));

/** Most of the short edges of a triangulation. */
function roads(size: number, random: Random): number[][] {
  const points = scatter(size, random);
  const { triangles, halfedges } = Delaunator.from(points);
  const longest = 2 * Math.sqrt((WIDTH * HEIGHT) / size);
  const edges: number[][] = [];
  halfedges.forEach((twin, edge) => {
    const [u, v] = [triangles[edge], triangles[edge % 3 === 2 ? edge - 2 : edge + 1]];
    const length = Math.hypot(points[u][0] - points[v][0], points[u][1] - points[v][1]);
    if (twin < edge && length < longest && random.float() < 0.85) edges.push([u, v]);
  });
  return edges;
}

/** Each new node befriends two others, and prefers those with many friends. */
export const socialNetwork: Generator = (size, random) => {
  const edges = [[0, 1]];
  for (let node = 2; node < size; node++) {
    const friends = new Set([0, 1].map(() => random.pick(random.pick(edges))));
    for (const friend of friends) edges.push([friend, node]);
  }
  return csv("source,target", edges);
};

/** Each mast reaches the homes nearest to it, and costs more the more it reaches. */
export const radioMasts: Generator = (size, random) => {
  const homes = new Flatbush(2 * size);
  for (const [x, y] of scatter(2 * size, random)) homes.add(x, y);
  homes.finish();
  const sets = scatter(size, random).map(([x, y]) => {
    const elements = homes.neighbors(x, y, random.between(5, 12));
    return JSON.stringify({ cost: 4 + (elements.length >> 1), elements });
  });
  return `{"sets": [\n${sets.join(",\n")}\n]}\n`;
};

/** Neighbours on a road network, which would rather agree or differ. */
export const spinGlass: Generator = (size, random) => {
  const terms = roads(size, random).map((pair) => JSON.stringify([...pair, random.pick([-2, -1, 1, 2])]));
  return `{"vartype": "spin", "quadratic": [\n${terms.join(",\n")}\n]}\n`;
};

/** A day in minutes, with half of the stops open for only three hours of it. */
export const deliveries: Generator = (size, random) => {
  const stops = scatter(size, random).map(([x, y], at) => {
    const opens = 60 * random.below(5);
    const windows = random.below(2) ? [[opens, opens + 180]] : undefined;
    return { id: at + 1, x: x / 200, y: y / 200, demand: random.between(1, 9), service: 10, windows };
  });
  const points = [{ id: "depot", x: WIDTH / 400, y: HEIGHT / 400 }, ...stops];
  const van = { id: "van", count: Math.ceil(size / 10), start: "depot", capacity: 80, shift: [0, 540] };
  const lines = points.map((point) => JSON.stringify(point));
  return `{"vehicles": [${JSON.stringify(van)}],\n"points": [\n${lines.join(",\n")}\n]}\n`;
};

function scatter(count: number, random: Random): Point[] {
  return Array.from({ length: count }, () => [random.below(WIDTH), random.below(HEIGHT)]);
}

function csv(header: string, rows: number[][]): string {
  return `${header}\n${rows.join("\n")}\n`;
}
