import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { layOut } from "../../../../shared/drawing/layout.ts";
import { readInstance } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { forSeeds, times } from "../subset-cases.ts";
import { ask, refusal } from "./ask.ts";

const ADDRESSES = readFileSync("examples/addresses.csv", "utf8");

function heldBy({ offsets, elements }, site) {
  return [...elements.subarray(offsets[site], offsets[site + 1])].sort((a, b) => a - b);
}

function haversine(from, to) {
  const radians = Math.PI / 180;
  const squared = (degrees) => Math.sin((degrees * radians) / 2) ** 2;
  const narrowing = Math.cos(from.lat * radians) * Math.cos(to.lat * radians);
  return (
    2 *
    6_371_008.8 *
    Math.asin(Math.sqrt(squared(from.lat - to.lat) + narrowing * squared(from.lon - to.lon)))
  );
}

it.each([
  [
    "a plane",
    (random) => ({ x: random.below(20), y: random.below(20) }),
    (a, b) => Math.hypot(a.x - b.x, a.y - b.y),
    5,
  ],
  [
    "the date line",
    (random) => ({ lat: 60 + random.float(), lon: random.pick([179, -180]) + random.float() }),
    haversine,
    30_000,
  ],
  ["a pole", (random) => ({ lat: 89 + random.float(), lon: 360 * random.float() - 180 }), haversine, 60_000],
])("gives each site the points within the radius, on %s", (_, place, distance, radius) => {
  forSeeds(5, (random) => {
    const [points, sites] = [80, 30].map((count) => times(count, () => place(random)));
    const { data } = readInstance("setcover", { points, sites, radius });
    sites.forEach((site, at) => {
      expect(heldBy(data, at)).toEqual(
        [...points.keys()].filter((point) => distance(site, points[point]) <= radius),
      );
    });
  });
});

it("covers a point at exactly the radius, in spite of rounding", () => {
  const points = times(3, (at) => [0.1 + 0.1 * at, 0]);
  expect(ask("setcover", { points, radius: 0.1 }).solution).toEqual([1]);
  expect(ask("setcover", { points: [...points, points[0]], radius: 0 }).objective).toBe(3);
});

it("takes each site's cost and own radius", () => {
  const points = times(5, (x) => [x, 0]);
  const sites = [
    { id: "west", x: 0.5, y: 0, cost: 2 },
    { id: "east", x: 3, y: 0, cost: 2 },
    { id: "mast", x: 2, y: 0, cost: 3, radius: 2 },
  ];
  expect(ask("setcover", { points, sites, radius: 1 })).toMatchObject({ solution: ["mast"], objective: 3 });
  expect(ask("setcover", { points, sites, radius: 1, exclude: ["mast"] }).solution).toEqual(["west", "east"]);
});

it("chooses among a table of addresses, or from a second table, and lays them out as a map", () => {
  const chosen = ask("setcover", ADDRESSES, { radius: 500 });
  expect(chosen.optimal).toBe(true);
  const rows = ADDRESSES.split("\n").filter((row) => chosen.solution.includes(row.split(",")[0]));
  const sites = ["name,lat,lon", ...rows, "Far away,53.5,-1.4"].join("\r\n");
  expect(ask("setcover", ADDRESSES, { radius: 500, sites }).solution).toEqual(chosen.solution);
  const instance = readInstance("setcover", ADDRESSES, { radius: 500, sites });
  expect(instance.positions.lat.at(-1)).toBe(53.5);
  expect(layOut(instance).y[rows.length]).toBe(53.5);
});

it("lists the points that no site reaches", () => {
  const points = ["a", "b", "c"].map((id, x) => ({ id, x, y: 0 }));
  const error = refusal("setcover", { points, sites: [[1, 0]], radius: 0.5 });
  expect(error).toMatchObject({
    kind: "unsolved",
    message: expect.stringContaining('nothing covers "a", "c". Raise "radius"'),
  });
});

it.each([
  ["missing-option", { points: [[1, 2]] }],
  ["conflicting-fields", { sets: [[1]], radius: 1 }],
  ["mixed-coordinates", { points: [[1, 2]], sites: [{ lat: 1, lon: 2 }], radius: 1 }],
  ["unused-field", { points: [[1, 2]], sites: [{ x: 1, y: 2, capacity: 5 }], radius: 1 }],
  ["invalid-value", { points: [[1, 2]], sites: [{ x: 1, y: 2, radius: -1 }], radius: 1 }],
])("refuses with %s", (code, body) => {
  expect(refusal("setcover", body).code).toBe(code);
});

it("refuses a radius that puts too many points in reach, without listing them all", () => {
  const body = { points: times(20_000, (at) => [at % 100, at / 100]), radius: 1000 };
  const limits = { ...NODE_LIMITS, nonZeros: 50_000 };
  expect(() => readInstance("setcover", body, { limits })).toThrow(
    '"nonZeros" is 50000, and this request needs at least 60000.',
  );
});
