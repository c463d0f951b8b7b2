import { readFile } from "node:fs/promises";
import { filesOf, listInstances, naming, noInstances, openLine } from "../../node/instances.ts";
import type { ReadOptions } from "../../shared/formats/options.ts";
import { readInstance } from "../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { type Example, exampleOf } from "./example.ts";

export interface NamedExample extends Example {
  name: string;
  /** The user's own reference value, if the line gave one. */
  reference?: number;
}

/** The instances of a folder, a JSONL file or a single file, in the order of their names. */
export async function readDataset(
  problem: string,
  path: string,
  options: ReadOptions,
): Promise<NamedExample[]> {
  const examples: NamedExample[] = [];
  for await (const listed of listInstances(filesOf(path))) {
    const bytes = "file" in listed ? await readFile(listed.file) : "";
    examples.push(
      naming(listed.name, () => {
        const { body, ...rest } = "line" in listed ? openLine(listed.line, NODE_LIMITS) : { body: bytes };
        return { ...exampleOf(readInstance(problem, body, options)), ...rest };
      }),
    );
  }
  if (examples.length === 0) throw noInstances(path);
  return examples;
}
