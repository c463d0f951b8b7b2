import type { BenchOptions } from "../support/suite.ts";
import { checkPublishedFiles } from "./formats/published.ts";
import { measureReaders } from "./formats/speed.ts";

export async function run(options: BenchOptions): Promise<string> {
  return [measureReaders(options), await checkPublishedFiles(options)].join("\n\n");
}
