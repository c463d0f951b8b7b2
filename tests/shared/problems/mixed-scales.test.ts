import { expect, test } from "vitest";
import { solve } from "../formats/helpers.ts";

test("weights near 1e-10 decide a cut in which those near 1e10 gain nothing", () => {
  const heavy = [
    ["a", "b", 1e10],
    ["b", "c", -3e10],
    ["c", "a", -3e10],
  ];
  const light = [
    ["a", "d", 1e-10],
    ["d", "e", 5e-10],
    ["e", "b", 2e-10],
    ["d", "f", -7e-10],
    ["f", "c", 1e-10],
    ["f", "e", -4e-10],
  ];
  const edges = [...heavy, ...light];
  const weigh = (mask) =>
    edges.reduce(
      (sum, [u, v, weight]) =>
        sum + weight * (((mask >> "abcdef".indexOf(u)) ^ (mask >> "abcdef".indexOf(v))) & 1),
      0,
    );
  const optimum = Math.max(...Array.from({ length: 64 }, (_, mask) => weigh(mask)));
  const { objective, bound } = solve("maxcut", { edges });
  expect(objective / optimum).toBeCloseTo(1, 9);
  expect(bound).toBeGreaterThanOrEqual(optimum);
});
