/** What the trainer's pool of processes runs. */
import type { Inputs } from "../../shared/columns/network/features.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { type Example, endingDuals, labelRequest, spreadSample } from "./example.ts";
import { atLine, type LogLine, readLine } from "./log.ts";
import { type GeneratedRun, labelGeneratedRun } from "./runs.ts";
import { writeShard } from "./shards.ts";

export interface LoggedSource {
  file: string;
  lines: LogLine[];
  /** How many of the lines to label. */
  count: number;
}

export interface LabelTask {
  shard: string;
  inputs: Inputs;
  source: GeneratedRun | LoggedSource;
}

/** An error loses its class on the way between processes, so the caller's faults travel as data. */
export type LabelFault = ConstructorParameters<typeof EdgewiseError>;

export default async function label({ shard, inputs, source }: LabelTask): Promise<LabelFault | null> {
  try {
    await writeShard(
      shard,
      await ("file" in source ? labelLog(source, inputs) : labelGeneratedRun(source, inputs)),
    );
    return null;
  } catch (error) {
    if (error instanceof EdgewiseError) return [error.kind, error.code, error.message, error.place];
    throw error;
  }
}

async function labelLog({ file, lines, count }: LoggedSource, inputs: Inputs): Promise<Example[]> {
  const ending = endingDuals(await readLine(file, lines[lines.length - 1]));
  const examples: Example[] = [];
  for (const line of spreadSample(lines, count)) {
    const example = await atLine(line, async () => labelRequest(await readLine(file, line), ending, inputs));
    if (example) examples.push(example);
  }
  return examples;
}
