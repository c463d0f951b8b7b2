import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { isJsonObject, parseJson } from "../../shared/formats/json-text.ts";
import type { ReadOptions } from "../../shared/formats/options.ts";
import { readInstance } from "../../shared/solve/request.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { type Example, exampleOf } from "./example.ts";

export interface NamedExample extends Example {
  name: string;
  /** The user's own reference value, if the line gave one. */
  reference?: number;
}

/** What lies beside instances in a folder: hidden files, notes, solutions and tables of results. */
const NOT_AN_INSTANCE =
  /^(\.|(readme|source|licen[cs]e|best-known)(\.|$)|thumbs\.db$|desktop\.ini$)|\.(md|tour|sol)$/i;

/** The instances of a folder, a JSONL file or a single file, in the order of their names. */
export async function readDataset(
  problem: string,
  path: string,
  options: ReadOptions,
): Promise<NamedExample[]> {
  const files = (await stat(path)).isDirectory() ? await instanceFiles(path) : [path];
  const examples: NamedExample[] = [];
  for (const file of files) {
    const bytes = await readFile(file);
    if (!/\.(jsonl|ndjson)$/i.test(file)) {
      examples.push(naming(file, () => readExample(problem, bytes, options)));
      continue;
    }
    for (const [index, line] of new TextDecoder()
      .decode(bytes)
      .split(/\r\n?|\n/)
      .entries()) {
      if (line.trim()) examples.push(naming(`${file}:${index + 1}`, () => readLine(problem, line, options)));
    }
  }
  if (examples.length > 0) return examples;
  throw new EdgewiseError(
    "invalid",
    "no-instances",
    `${path} holds no instance. Give a folder or a JSONL file.`,
  );
}

async function instanceFiles(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const name of (await readdir(folder)).filter((name) => !NOT_AN_INSTANCE.test(name)).sort()) {
    const path = join(folder, name);
    files.push(...((await stat(path)).isDirectory() ? await instanceFiles(path) : [path]));
  }
  return files;
}

function readExample(problem: string, body: Uint8Array | string | object, options: ReadOptions): Example {
  return exampleOf(readInstance(problem, body, options));
}

function readLine(problem: string, line: string, options: ReadOptions): Omit<NamedExample, "name"> {
  const json = parseJson(line, NODE_LIMITS);
  if (!isJsonObject(json) || !("instance" in json)) return readExample(problem, json as object, options);
  const reference = json.reference ?? undefined;
  if (reference !== undefined && typeof reference !== "number") {
    throw new EdgewiseError("invalid", "invalid-value", '"reference" must be a number, or left out.');
  }
  return { ...readExample(problem, json.instance as object, options), reference };
}

/** Adds the name to the example, or to the fault in it. */
function naming(name: string, read: () => Omit<NamedExample, "name">): NamedExample {
  try {
    return { ...read(), name };
  } catch (error) {
    if (!(error instanceof EdgewiseError)) throw error;
    const { line, pointer } = error.place;
    const place = pointer ? `, at ${pointer}` : line && line > 1 ? `, line ${line}` : "";
    throw new EdgewiseError(error.kind, error.code, `${name}${place}: ${error.message}`);
  }
}
