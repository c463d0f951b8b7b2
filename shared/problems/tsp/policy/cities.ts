import type { MatrixData, PointData } from "../../../graph/instance-data.ts";
import type { Random } from "../../../support/random.ts";

function pointsOf(count: number, place: () => number[]): PointData {
  const places = Array.from({ length: count }, place);
  const [x, y] = [0, 1].map((axis) => Float64Array.from(places, (coordinates) => coordinates[axis]));
  return { kind: "points", metric: "euclidean", x, y, z: null };
}

export function uniformCities(random: Random, count: number): PointData {
  return pointsOf(count, () => [random.float(), random.float()]);
}

/** Normal clouds of ten to a hundred cities about uniform centres. */
export function clusteredCities(random: Random, count: number): PointData {
  const centreCount = Math.ceil(count / (10 * 10 ** (random.float() ** 2)));
  const centres = Array.from({ length: centreCount }, () => [random.float(), random.float()]);
  const spread = (0.5 + random.float()) / Math.sqrt(count);
  return pointsOf(count, () => random.pick(centres).map((centre) => centre + spread * random.normal()));
}

/** Runs of evenly spaced holes on a grid, as on a circuit board: many ties and straight lines. */
export function drilledCities(random: Random, count: number): PointData {
  const side = Math.ceil(Math.sqrt(count) * (1.5 + 3 * random.float()));
  const holes = new Set<number>();
  while (holes.size < count) {
    const stepSize = random.pick([1, side]);
    const first = random.below(side * side);
    for (let hole = random.between(1, 8); hole > 0; hole--) holes.add((first + hole * stepSize) % side ** 2);
  }
  const left = [...holes];
  return pointsOf(count, () => {
    const hole = left.pop() ?? 0;
    return [hole % side, Math.floor(hole / side)];
  });
}

/** Straight-line distances, each direction stretched by its own detour. */
export function roadMatrix(random: Random, size: number): MatrixData {
  const { x, y } = uniformCities(random, size);
  const detour = random.float() / 2;
  const costs = new Float64Array(size * size).map((_, arc) => {
    const [from, to] = [Math.floor(arc / size), arc % size];
    return Math.hypot(x[from] - x[to], y[from] - y[to]) * (1 + detour * random.float());
  });
  return { kind: "matrix", size, costs };
}
