import { closestMatch } from "leven";
import * as z from "zod";
import { INSTANCE_LISTS } from "../formats/json/documents.ts";
import { type Fields, pointerTo } from "../formats/json/values.ts";
import { idSchema, READ_OPTIONS } from "../formats/options.ts";
import { invalid, quote } from "../formats/reading.ts";
import type { Parsed } from "../problems/contract.ts";
import { PROBLEMS } from "../problems/index.ts";
import type { AnyProblem } from "../problems/problem.ts";
import { OUTPUTS } from "../results/index.ts";
import type { EdgewiseError, FaultPlace } from "../support/errors.ts";
import { formsOf, type Query, readQuery } from "./query.ts";

export const METHODS = ["best", "learned", "classical"] as const;
export type Method = (typeof METHODS)[number];

/** The options of solving, which every problem takes. */
export const SOLVE_OPTIONS = {
  method: z
    .enum(METHODS)
    .optional()
    .describe(
      "`best` (default): a search that a network steers. `classical`: the same stages on a fixed schedule. `learned`: the policy network alone, with no search.",
    ),
  budgetMs: z
    .number()
    .min(0)
    .optional()
    .describe(
      "CPU to spend, as counted work in milliseconds of one server core. The default grows with the instance, up to 1000. It does not apply to `learned`.",
    ),
  timeLimitMs: z
    .number()
    .min(0)
    .optional()
    .describe(
      "Wall time for the search, on Node only. Without `budgetMs`, all of it is used. Such answers need not repeat.",
    ),
  seed: z.int().optional().describe("Default 0."),
  model: z
    .string()
    .optional()
    .describe("A name from /models. It takes the place of the default network of its kind."),
  trace: z
    .boolean()
    .optional()
    .describe("With the method `learned`, also return the network's picks in order."),
  details: z.boolean().optional().describe("Also return the stages that ran, and a tour's legs."),
  output: z.enum(OUTPUTS).optional().describe("The answer as JSON (default), as a table or as a map."),
};

export type CommonOptions = Parsed<typeof SOLVE_OPTIONS & typeof READ_OPTIONS> & { initial?: unknown[] };

/** zod would list an issue for each of a million bad items, so a longer list is checked item by item. */
const LONG_LIST = 100;

/** Building a schema costs more than reading a small body. */
const OPTIONS_BY_CONTRACT = new WeakMap<object, Record<string, z.ZodType>>();

export function optionsOf({ contract }: AnyProblem): Readonly<Record<string, z.ZodType>> {
  const known = OPTIONS_BY_CONTRACT.get(contract);
  if (known) return known;
  const initial = contract.answer.solution
    .optional()
    .describe("An earlier answer's `solution`, to continue from. The answer is never worse.");
  const options = { ...SOLVE_OPTIONS, initial, ...READ_OPTIONS, ...contract.options };
  OPTIONS_BY_CONTRACT.set(contract, options);
  return options;
}

interface OptionSources {
  body: Fields;
  query: Query;
  /** Given beside the body by a program. */
  direct: object;
}

/** Checks the options from all sources, and joins them. Null is as good as left out. */
export function resolveOptions(problem: AnyProblem, { body, query, direct }: OptionSources): CommonOptions {
  const schemas = optionsOf(problem);
  const placeOf = (name: string, ...steps: PropertyKey[]): FaultPlace =>
    Object.hasOwn(body, name) ? { pointer: pointerTo(name, ...steps) } : {};
  const given: Fields = {};
  for (const [name, value] of [
    ...Object.entries(body),
    ...readQuery(query, schemas),
    ...Object.entries(direct),
  ]) {
    if (value === undefined) continue;
    if (!Object.hasOwn(schemas, name)) throw unknownOption(name, Object.keys(schemas), placeOf(name));
    if (value === null) continue;
    if (given[name] !== undefined && !agree(given[name], value)) {
      const detail = `"${name}" is given twice with different values: ${quote(given[name])} and ${quote(value)}. ${Array.isArray(value) ? "Give one list, with commas between its items" : "Keep one"}.`;
      throw invalid("conflicting-options", detail, placeOf(name));
    }
    given[name] ??= value;
  }
  const options: CommonOptions = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, parseOption(name, schemas[name], value, placeOf)]),
  );
  if (options.trace && options.method !== "learned") {
    throw invalid("invalid-option", '"trace" needs the method "learned".', placeOf("trace"));
  }
  return options;
}

function parseOption(
  name: string,
  schema: z.ZodType,
  value: unknown,
  placeOf: (name: string, ...steps: PropertyKey[]) => FaultPlace,
): unknown {
  const parse = (part: z.core.$ZodType, item: unknown, ...steps: PropertyKey[]): unknown => {
    const parsed = z.safeParse(part, item);
    if (parsed.success) return parsed.data;
    const { path, message } = innermost(parsed.error.issues[0]);
    const found = path.reduce((inner, step) => (inner as Record<PropertyKey, unknown>)?.[step], item);
    const label = [name, ...path.filter((step) => typeof step === "string")].join(".");
    const reason = message.replace(/^[\w ]+: |, received .*$/g, "");
    const detail = `${quote(label)} cannot take ${quote(found)}: ${reason.slice(0, 300)}.`;
    throw invalid("invalid-option", detail, placeOf(name, ...steps, ...path));
  };
  const element = formsOf(schema).find((form) => form instanceof z.ZodArray)?.element;
  if (!element || !Array.isArray(value) || value.length <= LONG_LIST) return parse(schema, value);
  const isId = (item: unknown): boolean => typeof item === "string" || Number.isFinite(item);
  return value.map((item, at) => (element === idSchema && isId(item) ? item : parse(element, item, at)));
}

/** Of a union's forms, the one that the value went deepest into says most about the fault. */
function innermost(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string } {
  const inner = issue.code === "invalid_union" ? issue.errors.map(([first]) => innermost(first)) : [];
  const [deepest] = inner.sort((first, second) => second.path.length - first.path.length);
  return deepest?.path.length ? { ...deepest, path: [...issue.path, ...deepest.path] } : issue;
}

/** Compares as text, since `1` and `"1"` are one id. */
function agree(first: unknown, second: unknown): boolean {
  if (!isObject(first) || !isObject(second)) {
    return !isObject(first) && !isObject(second) && String(first) === String(second);
  }
  const keys = Object.keys(first);
  return keys.length === Object.keys(second).length && keys.every((key) => agree(first[key], second[key]));
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function unknownOption(name: string, known: string[], place: FaultPlace): EdgewiseError {
  const names = place.pointer ? [...known, ...INSTANCE_LISTS, "text"] : known;
  const closest = closestMatch(name, names, { maxDistance: Math.min(3, name.length >> 1) });
  let advice = closest ? `Did you mean "${closest}"?` : `The options are ${known.join(", ")}.`;
  const takers = Object.values(PROBLEMS).filter(({ contract }) => Object.hasOwn(contract.options, name));
  if (takers.length > 0)
    advice = `This problem has no use for it: it belongs to ${takers.map((taker) => taker.name).join(", ")}.`;
  return invalid("unknown-option", `There is no option ${quote(name)} here. ${advice}`, place);
}
