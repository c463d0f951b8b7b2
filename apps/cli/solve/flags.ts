/** The flags of `edgewise solve` follow from the options' schemas. */
import { readFileSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import * as z from "zod";
import { decodeText } from "../../../shared/formats/decode.ts";
import { formsOf } from "../../../shared/solve/query.ts";

/** `budgetMs` is `--budget-ms`. An option that takes an object also has a flag in the singular, for one member. */
export function flagsFor(name: string, schema: z.ZodType): Option[] {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const help = (schema.description ?? "").replaceAll("`", "");
  const forms = formsOf(schema);
  if (forms.every(({ type }) => type === "boolean"))
    return [new Option(`--${flag}`, help), new Option(`--no-${flag}`).hideHelp()];
  const isList = forms.some(({ type }) => type === "array");
  const whole = takesFile(schema)
    ? new Option(`--${flag} <file>`, help).argParser((file) => decodeText(readFileSync(file)))
    : new Option(`--${flag} <${isList ? "list" : "value"}>`, help);
  // commander would keep only the last of "--exclude a --exclude b".
  if (isList && !takesFile(schema))
    whole.argParser((items: string, earlier?: string) => (earlier ? `${earlier},${items}` : items));
  // commander would take --no-arc as the opposite of --arc.
  whole.negate = false;
  if (forms.length === 1 && forms[0] instanceof z.ZodEnum)
    whole.description += ` One of: ${forms[0].options.join(", ")}.`;
  if (!forms.some(({ type }) => type === "record" || type === "object")) return [whole];
  const member = new Option(`--${singular(flag)} <name=value>`, `One member of --${flag}. May be repeated.`);
  return [whole, member.argParser(addMember)];
}

/** Flags are text, as a query string is, and so get the same checks. */
export function queryOf(flags: Record<string, unknown>, names: Iterable<string>): URLSearchParams {
  const query = new URLSearchParams();
  for (const name of names) {
    if (flags[name] !== undefined) query.append(name, String(flags[name]));
    const members = flags[singular(name)];
    if (Array.isArray(members))
      for (const [member, value] of members) query.append(`${name}.${member}`, value);
  }
  return query;
}

function takesFile(schema: z.ZodType): boolean {
  return [schema, ...formsOf(schema)].some((form) => form.meta()?.contentMediaType !== undefined);
}

function singular(name: string): string {
  return name.replace(/s$/, "");
}

function addMember(text: string, earlier: string[][] = []): string[][] {
  const parts = /^([^=]+)=(.*)$/s.exec(text);
  if (parts) return [...earlier, parts.slice(1)];
  throw new InvalidArgumentError("Write it as name=value.");
}
