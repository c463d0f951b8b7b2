/** A mean, and the half-width of its 95% confidence interval: Infinity from a single value. */
export interface Interval {
  mean: number;
  margin: number;
}

/** Student's two-sided 95% points for 1 to 4 degrees of freedom; a series serves from there on. */
const FIRST_T_POINTS = [12.706, 4.303, 3.182, 2.776];

export function mean(values: number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

export function meanInterval(values: number[]): Interval {
  const centre = mean(values);
  const freedom = values.length - 1;
  if (freedom < 1) return { mean: centre, margin: Number.POSITIVE_INFINITY };
  const t =
    FIRST_T_POINTS[freedom - 1] ?? 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
  return {
    mean: centre,
    margin: t * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / freedom),
  };
}
