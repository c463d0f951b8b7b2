/** SVG plots. The plotting library is slow to load, so it loads only when a plot is asked for. */
import type { Convergence, LearningCurve } from "./plot/curves.ts";
import type { Result } from "./solve/writers.ts";

export async function plotSolution(path: string, result: Result): Promise<void> {
  await (await import("./plot/solution.ts")).writeSolution(path, result);
}

export async function plotLearningCurve(path: string, curve: LearningCurve): Promise<void> {
  await (await import("./plot/curves.ts")).writeLearningCurve(path, curve);
}

export async function plotConvergence(path: string, convergence: Convergence): Promise<void> {
  await (await import("./plot/curves.ts")).writeConvergence(path, convergence);
}
