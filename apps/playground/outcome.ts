/** One request, from the inputs to all that a view shows of it. */
import { bareKey } from "./key.ts";
import { inWorker } from "./reader/client.ts";
import type { Answered, Presentation } from "./reader/present.ts";
import { ask, type Reply } from "./service.ts";
import { type Options, type Task, withOptions } from "./task.ts";

export interface Inputs {
  subject: Task;
  settings: Options;
  key: string;
  /** Set if the subject's text is exactly this file. */
  fileName?: string;
}

export interface Solved extends Answered, Reply {
  /** An answer that cannot be drawn is still an answer. */
  shown: Presentation | Error;
}

export type Outcome = Solved | Error;

/** What every view needs, whatever a JSON body asks for. */
const FOR_THE_PAGE = { details: true, output: "", trace: "" };

export async function outcomeOf(
  { subject, settings, key, fileName }: Inputs,
  changes: Options,
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    const task = withOptions(subject, { ...settings, ...FOR_THE_PAGE, ...changes });
    const reply = await ask(task, bareKey(key), signal, fileName);
    const shown = await inWorker("present", { subject, answer: reply.answer }).catch((error: Error) => error);
    return { ...reply, subject, shown };
  } catch (error) {
    return error as Error;
  }
}

export function isSound(outcome: Outcome): boolean {
  return !(outcome instanceof Error || outcome.shown instanceof Error);
}
