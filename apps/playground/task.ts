/** From what the form holds to what the service is asked. */
import { isJsonObject, parseJson } from "../../shared/formats/json-text.ts";
import { PROBLEMS, type ProblemName } from "../../shared/problems/index.ts";
import { optionsOf } from "../../shared/solve/options.ts";
import { readQuery } from "../../shared/solve/query.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";

/** By their names in the API. A text is as it was typed, and an empty one switches off what a JSON body says. */
export type Options = Record<string, unknown>;

export interface Task {
  problem: ProblemName;
  text: string;
  options: Options;
}

/** The options that a JSON body sets itself. */
export function optionsIn(problem: ProblemName, text: string): Options {
  const schemas = optionsOf(PROBLEMS[problem]);
  return filtered(fieldsIn(text), (name) => Object.hasOwn(schemas, name));
}

export function isSameTask(first: Task, second: Task): boolean {
  const spelt = ({ options }: Task): string => JSON.stringify(Object.entries(options).sort());
  return first.problem === second.problem && first.text === second.text && spelt(first) === spelt(second);
}

export function withOptions(task: Task, options: Options): Task {
  return { ...task, options: { ...task.options, ...options } };
}

/** Gives each option its type, and takes it out of a JSON body, since the service refuses two values. */
export function settled({ problem, text, options }: Task): Task {
  const schemas = optionsOf(PROBLEMS[problem]);
  const typed = ([name, value]: [string, unknown]): [string, unknown] => {
    if (typeof value !== "string") return [name, value];
    const [[, read]] = readQuery({ [name]: value.trim() }, schemas);
    return [name, Array.isArray(read) ? read.flatMap(tidied) : read];
  };
  const fields = fieldsIn(text);
  const overruled = (name: string): boolean => Object.hasOwn(options, name);
  const body = Object.keys(fields).some(overruled)
    ? JSON.stringify(filtered(fields, (name) => !overruled(name)))
    : text;
  return {
    problem,
    // The service refuses text with no line break, which it takes for curl's doing.
    text: /[\r\n]/.test(body) ? body : `${body}\n`,
    options: Object.fromEntries(
      Object.entries(options)
        .filter(([, value]) => isSet(value))
        .map(typed),
    ),
  };
}

export function isSet(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  return typeof value === "object" ? Object.keys(value ?? {}).length > 0 : value !== undefined;
}

export function filtered<Value>(
  record: Record<string, Value>,
  keeps: (name: string, value: Value) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([name, value]) => keeps(name, value)));
}

/** An item of a list that was typed with spaces or a last comma. */
function tidied(item: unknown): unknown[] {
  return typeof item === "string" ? [item.trim()].filter(Boolean) : [item];
}

function fieldsIn(text: string): Options {
  try {
    const json = /^\s*\{/.test(text) && parseJson(text, NODE_LIMITS);
    return isJsonObject(json) ? json : {};
  } catch {
    // The service will say what is wrong with it.
    return {};
  }
}
