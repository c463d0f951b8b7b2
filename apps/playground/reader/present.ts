/** An answer as a picture, a table and files, without solving again. */
import type { Layout } from "../../../shared/drawing/layout.ts";
import type { Scene } from "../../../shared/drawing/scene.ts";
import { unitOf } from "../../../shared/drawing/text.ts";
import type { Id } from "../../../shared/formats/ids.ts";
import type { InstanceData } from "../../../shared/graph/instance-data.ts";
import type { ResultTable } from "../../../shared/problems/contract.ts";
import type { RoutingInput } from "../../../shared/problems/vrp/read/request.ts";
import { type Output, type Result, writeResult } from "../../../shared/results/index.ts";
import { tableOf } from "../../../shared/results/table.ts";
import type { Answer, ProblemName } from "../../library/client.ts";
import type { Task } from "../task.ts";
import { layoutOf, listIds, read } from "./instance.ts";

export interface Answered {
  subject: Task;
  answer: Answer<ProblemName>;
}

export interface Presentation {
  layout: Layout;
  scene: Scene;
  ids: Id[];
  table: ResultTable;
  /** Whether the objective is a length in metres. */
  inMetres: boolean;
  /** Whether the items have latitudes and longitudes. */
  onMap: boolean;
  hasStraightLines: boolean;
  /** The unit of a fleet's times, if they are times of day. */
  clock: RoutingInput["clock"];
}

export function present(answered: Answered): Presentation {
  const { problem, instance, solution } = resultOf(answered);
  const layout = layoutOf(answered.subject);
  return {
    layout,
    scene: problem.contract.draw(layout, solution, instance),
    ids: listIds(instance),
    table: tableOf(problem, instance, solution),
    inMetres: unitOf(problem.name, instance.data) !== "",
    onMap: instance.positions !== null,
    hasStraightLines: hasStraightLines(instance.data),
    clock: (instance as Partial<RoutingInput>).clock ?? null,
  };
}

export function write({ output, ...answered }: Answered & { output: Output }): string {
  return writeResult(output, resultOf(answered));
}

export function resultOf({ subject, answer }: Answered): Result {
  const { problem, instance } = read(subject);
  return { problem, instance, answer, solution: problem.contract.readSolution(answer.solution, instance) };
}

function hasStraightLines(data: InstanceData): boolean {
  const points = data.kind === "sets" ? data.places : data;
  return points?.kind === "points" && !/^(MAN|MAX)_/.test(points.metric);
}
