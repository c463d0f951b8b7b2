import { expect, it } from "vitest";
import { toUnits } from "../../../shared/problems/common/units.ts";

const noCeiling = () => Infinity;

it.each([1, 7, 0.01, 1 / 3, 1e10, 1e-10, 1e80, 1e-300])("finds the common divisor %d", (scale) => {
  const { counts, unit } = toUnits(
    Float64Array.of(6, -10, 0, 15, 9001).map((count) => count * scale),
    Math.floor,
    noCeiling,
  );
  expect([...counts]).toEqual([6, -10, 0, 15, 9001]);
  expect(unit / scale).toBeCloseTo(1, 12);
});

it("tells large integers apart", () => {
  expect(toUnits(Float64Array.of(1e13, 1e13 + 1), Math.floor, noCeiling).unit).toBe(1);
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
