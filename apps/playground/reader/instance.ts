import { type Layout, layOut } from "../../../shared/drawing/layout.ts";
import { type OpenBody, openBody } from "../../../shared/formats/body.ts";
import type { Id } from "../../../shared/formats/ids.ts";
import type { ReadOptions } from "../../../shared/formats/options.ts";
import type { ReadInstance } from "../../../shared/formats/read-instance.ts";
import { problemNamed } from "../../../shared/problems/index.ts";
import type { AnyProblem } from "../../../shared/problems/problem.ts";
import { optionsOf, resolveOptions, SOLVE_OPTIONS } from "../../../shared/solve/options.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { filtered, isSameTask, settled, type Task } from "../task.ts";

interface Read {
  task: Task;
  problem: AnyProblem;
  instance: ReadInstance;
  layout?: Layout;
}

let last: Read | undefined;

export function opened(task: Task): { body: OpenBody; options: ReadOptions } {
  const problem = problemNamed(task.problem);
  const { text, options: direct } = settled(task);
  const body = openBody(text, NODE_LIMITS, { optionNames: Object.keys(optionsOf(problem)) });
  const ofInstance = filtered(body.options, (name) => !Object.hasOwn(SOLVE_OPTIONS, name));
  return { body, options: resolveOptions(problem, { body: ofInstance, query: {}, direct }) };
}

/** Keeps the latest instance, which each view and download asks for again. */
export function read(task: Task): Read {
  if (last && isSameTask(last.task, task)) return last;
  const problem = problemNamed(task.problem);
  const { body, options } = opened(task);
  last = {
    task,
    problem,
    instance: problem.contract.read(body, { ...options, keepColumns: true }, NODE_LIMITS),
  };
  return last;
}

export function layoutOf(task: Task): Layout {
  const found = read(task);
  found.layout ??= layOut(found.instance);
  return found.layout;
}

export function listIds({ ids }: Pick<ReadInstance, "ids">): Id[] {
  return Array.from({ length: ids.count }, (_, item) => ids.at(item));
}
