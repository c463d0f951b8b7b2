import type { ReadInstance } from "../formats/read-instance.ts";
import type { ResultTable } from "../problems/contract.ts";
import type { AnyProblem } from "../problems/problem.ts";

export function tableOf({
  problem,
  instance,
  solution,
}: {
  problem: AnyProblem;
  instance: ReadInstance;
  solution: unknown;
}): ResultTable {
  return problem.contract.tabulate(solution, instance);
}

export function positionsOf({ data }: ReadInstance): { lat: Float64Array; lon: Float64Array } | null {
  return data.kind === "points" && data.metric === "sphere" ? { lat: data.x, lon: data.y } : null;
}
