export { mean } from "../../trainer/runtime/statistics.ts";

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Interpolates between the two nearest values. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  const low = sorted[Math.floor(at)];
  return low + (sorted[Math.ceil(at)] - low) * (at % 1);
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}
