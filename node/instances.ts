/** Many instances, as people keep them: files, folders of files, and JSONL. */
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isJsonObject, parseJson } from "../shared/formats/json-text.ts";
import { EdgewiseError } from "../shared/support/errors.ts";
import type { Limits } from "../shared/support/limits.ts";

/** A file that is yet to be read, or one line of a JSONL file. */
export type Listed = { name: string; file: string } | { name: string; line: string };

/** What lies beside instances in a folder: hidden files, notes, solutions and tables of results. */
const NOT_AN_INSTANCE =
  /^(\.|~\$|(readme|source|licen[cs]e|best-known)(\.|$)|thumbs\.db$|desktop\.ini$)|\.(md|tour|sol|svg)$/i;

export function holdsMany(path: string): boolean {
  return isJsonLines(path) || isFolder(path);
}

/** The path itself, or the files below a folder in the order of their names. */
export function filesOf(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path).filter((name) => !NOT_AN_INSTANCE.test(name));
  return names.sort().flatMap((name) => filesOf(join(path, name)));
}

export async function* listInstances(files: string[]): AsyncGenerator<Listed> {
  for (const file of files) {
    if (!isJsonLines(file)) {
      yield { name: file, file };
      continue;
    }
    let number = 0;
    for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
      number++;
      if (line.trim()) yield { name: `${file}:${number}`, line: line.trim() };
    }
  }
}

/** A line is a request body, or holds one as `instance` beside the user's own `reference` value. */
export function openLine(line: string, limits: Limits): { body: object; reference?: number } {
  const json = parseJson(line, limits);
  if (!isJsonObject(json) || !("instance" in json)) return { body: json as object };
  const reference = json.reference ?? undefined;
  if (reference === undefined || typeof reference === "number")
    return { body: json.instance as object, reference };
  throw new EdgewiseError("invalid", "invalid-value", '"reference" must be a number, or left out.');
}

export function noInstances(path: string): EdgewiseError {
  return new EdgewiseError(
    "invalid",
    "no-instances",
    `${path} holds no instance. Give a folder or a JSONL file.`,
  );
}

/** Adds an instance's name to what was read of it, or to the fault in it. */
export function naming<Read>(name: string, read: () => Read): Read & { name: string } {
  try {
    return { ...read(), name };
  } catch (error) {
    if (!(error instanceof EdgewiseError)) throw error;
    const { line, pointer } = error.place;
    const place = pointer ? `, at ${pointer}` : line && line > 1 ? `, line ${line}` : "";
    throw new EdgewiseError(error.kind, error.code, `${name}${place}: ${error.message}`);
  }
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function isJsonLines(path: string): boolean {
  return /\.(jsonl|ndjson)$/i.test(path);
}
