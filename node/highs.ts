import type { Highs } from "highs";

let loading: Promise<Highs> | undefined;

/** Loaded on first use, and once. */
export function loadHighs(): Promise<Highs> {
  loading ??= import("highs").then((module) => (module.default as unknown as () => Promise<Highs>)());
  return loading;
}
