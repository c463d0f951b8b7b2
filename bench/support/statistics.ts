import { mean } from "../../trainer/runtime/statistics.ts";

export { mean };

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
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
