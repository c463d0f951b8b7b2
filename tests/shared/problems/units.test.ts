import { expect, it } from "vitest";
import { toUnits } from "../../../shared/problems/common/units.ts";

const noCeiling = () => Infinity;

it.each([1, 7, 0.01, 1 / 3, 1e10, 1e-10, 1e-300])("finds the common divisor %d", (scale) => {
  const { counts, unit } = toUnits(
    Float64Array.of(6, -10, 0, 15, 9001).map((count) => count * scale),
    Math.floor,
    noCeiling,
  );
  expect([...counts]).toEqual([6, -10, 0, 15, 9001]);
  expect(unit / scale).toBeCloseTo(1, 12);
});

it("keeps whole weights exact up to a total of 2^53", () => {
  const weights = Float64Array.of(2 ** 52, 2 ** 52 - 4, 3, 1);
  expect(toUnits(weights, Math.floor, noCeiling)).toEqual({ counts: weights, unit: 1 });
  expect(toUnits(Float64Array.of(...weights, ...weights), Math.ceil, noCeiling, 2).unit).toBe(1);
});

it("keeps whole weights exact beside one that is as good as forbidden", () => {
  const { counts, unit } = toUnits(Float64Array.of(1e30, 1e15 + 1, 2), Math.floor, () => 3e15);
  expect([unit, ...counts]).toEqual([1, 3e15, 1e15 + 1, 2]);
});

it("never rounds a larger whole weight to the wrong side", () => {
  const { counts, unit } = toUnits(Float64Array.of(2e16 - 4, 1e16 + 2), Math.floor, noCeiling);
  expect(counts[0] * unit).toBeLessThanOrEqual(2e16 - 4);
});

it("rounds other weights finely, and to the safe side", () => {
  const weights = Float64Array.of(Math.PI, Math.E, Math.SQRT2, 1);
  const [below, above] = [Math.floor, Math.ceil].map((round) => toUnits(weights, round, noCeiling));
  weights.forEach((weight, at) => {
    expect(below.counts[at] * below.unit).toBeLessThanOrEqual(weight);
    expect(above.counts[at] * above.unit).toBeGreaterThanOrEqual(weight);
    expect(below.counts[at] * below.unit).toBeCloseTo(weight, 12);
  });
});
