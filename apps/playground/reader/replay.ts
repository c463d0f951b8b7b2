/** A solution as it stood after some of the network's picks. */
import type { Scene } from "../../../shared/drawing/scene.ts";
import type { ReadInstance } from "../../../shared/formats/read-instance.ts";
import { requireKind } from "../../../shared/problems/common/subsets.ts";
import { type PolicyProblemName, problemNamed } from "../../../shared/problems/index.ts";
import type { Solution } from "../../../shared/problems/problem.ts";
import { layoutOf } from "./instance.ts";
import { type Answered, resultOf } from "./present.ts";

export interface Frame {
  step: number;
  scene: Scene;
  /** The last pick. */
  item?: number;
  /** Not finite where a part of a solution has none, such as a tour over missing arcs. */
  objective: number;
}

/** `part` is so much of the solution as has been picked. */
type Valuer = (instance: ReadInstance, part: Solution, picked: Set<number>) => number;

const VALUERS: Record<PolicyProblemName, Valuer> = {
  mvc: ({ data }, part) => weightOf(part, requireKind(data, "edges").nodeWeights),
  setcover: ({ data }, part) => weightOf(part, requireKind(data, "sets").costs),
  maxcut({ data }, part, picked) {
    const { sources, targets, weights } = requireKind(data, "edges");
    const side = new Set(part);
    const isCut = (u: number, v: number): boolean =>
      picked.has(u) && picked.has(v) && side.has(u) !== side.has(v);
    return weightOf(
      [...sources.keys()].filter((edge) => isCut(sources[edge], targets[edge])),
      weights,
    );
  },
  tsp(instance, part) {
    if (instance.data.kind === "edges" && !("stops" in instance)) return Number.NaN;
    const { columns, rows } = problemNamed("tsp").contract.tabulate(part, instance);
    return part.length < 2 ? 0 : Number(rows.at(-1)?.cells[columns.indexOf("total")]);
  },
};

export function frameAt({ step, ...answered }: Answered & { step: number }): Frame {
  const { problem, instance, solution } = resultOf(answered);
  const { trace = [], objective } = answered.answer;
  const layout = layoutOf(answered.subject);
  if (step >= trace.length)
    return { step, objective, scene: problem.contract.draw(layout, solution, instance) };
  const picks = trace.slice(0, step).map((id) => instance.ids.indexOf(id));
  const picked = new Set(picks);
  const part = (solution as Solution).filter((item) => picked.has(item));
  return {
    step,
    scene: problem.contract.draw(layout, solution, instance, picks),
    item: picks.at(-1),
    objective: VALUERS[problem.name as PolicyProblemName](instance, part, picked),
  };
}

function weightOf(items: Iterable<number>, weights: Float64Array | null): number {
  return [...items].reduce((sum, item) => sum + (weights?.[item] ?? 1), 0);
}
