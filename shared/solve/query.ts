/** Options as text, from a query string or a command line. */
import * as z from "zod";
import { parseDecimal } from "../formats/decimal.ts";
import { invalid, quote } from "../formats/reading.ts";

export type Query = URLSearchParams | Record<string, string | string[]>;

/** The forms that an option may take: itself, or the members of its union. */
export function formsOf(schema: z.core.$ZodType): z.ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return formsOf(schema.unwrap());
  return schema instanceof z.ZodUnion ? schema.options.flatMap(formsOf) : [schema as z.ZodType];
}

/**
 * Gives each parameter its option's type. What does not convert stays text, for the schema to refuse.
 * Parameters such as `fields.lat` are gathered into one object of texts.
 */
export function readQuery(query: Query, schemas: Record<string, z.ZodType>): [string, unknown][] {
  const entries = query instanceof URLSearchParams ? [...query] : Object.entries(query);
  const plain: [string, unknown][] = [];
  const objects = new Map<string, Map<string, string>>();
  for (const [key, texts] of entries) {
    const [, name, member] = /^([^.]*)(?:\.(.*))?$/s.exec(key) as string[];
    for (const text of [texts].flat()) {
      if (!Object.hasOwn(schemas, name)) plain.push([key, text]);
      else if (member === undefined) plain.push([name, fromText(schemas[name], text)]);
      else {
        const members = objects.get(name) ?? new Map<string, string>();
        if ((members.get(member) ?? text) !== text)
          throw invalid(
            "conflicting-options",
            `${quote(key)} is given twice with different values. Keep one.`,
          );
        objects.set(name, members.set(member, text));
      }
    }
  }
  return [
    ...plain,
    ...Array.from(objects, ([name, members]): [string, unknown] => [name, Object.fromEntries(members)]),
  ];
}

function fromText(schema: z.ZodType, text: string): unknown {
  const forms = formsOf(schema);
  const takes = (...types: string[]): boolean => forms.some(({ type }) => types.includes(type));
  try {
    if (/^[[{]/.test(text) && takes("array", "object", "record")) return JSON.parse(text);
  } catch {
    // An id may start with a bracket.
  }
  if (schema.safeParse(text).success) return text;
  if (takes("number") && !Number.isNaN(parseDecimal(text))) return parseDecimal(text);
  if (takes("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (takes("array")) return text === "" ? [] : text.split(",");
  return text;
}
