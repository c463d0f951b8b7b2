/** Each view's result, with the inputs that it came from. A result whose inputs have changed is out of date. */
import { batch, computed, signal } from "@preact/signals";
import { inWorker } from "../reader/client.ts";
import type { Answered, Presentation } from "../reader/present.ts";
import { ask, bareKey, type Reply } from "../service.ts";
import { compareAnswers, withBestBound } from "../standing.ts";
import { isSameTask, type Options, type Task, withOptions } from "../task.ts";
import { instance, key, methods, options, settings, subject, type View, view } from "./inputs.ts";

export interface Solved extends Answered, Reply {
  /** An answer that cannot be drawn is still an answer. */
  shown: Presentation | Error;
}

interface Inputs {
  subject: Task;
  settings: Options;
  key: string;
}

export interface Run extends Inputs {
  /** One for each request of the view. */
  outcomes: (Solved | Error)[];
  /** For a search that was continued: the answer that it set out from, or why it failed. */
  continued?: Reply["answer"] | Error;
}

const runs = signal<Partial<Record<View, Run>>>({});
const pending = signal<Partial<Record<View, Inputs & { requests: AbortController }>>>({});
/** The best that the Solution view has shown for its subject. */
const record = signal<Run | undefined>(undefined);

export const run = computed(() => runs.value[view.value]);
export const isBusy = computed(() => pending.value[view.value] !== undefined);
export const isOutOfDate = computed(() => run.value !== undefined && !isCurrent(view.value, run.value));
/** Whether the result on show answers another question than the form now asks. */
export const isOfOtherSubject = computed(() => !run.value || !isSameTask(run.value.subject, subject.value));

/** An earlier answer that a new Solve has not matched. */
export const betterRun = computed(() => {
  const [best, now] = [solvedOf(record.value), solvedOf(run.value)];
  const isLost =
    best && now && isSameTask(best.subject, subject.value) && compareAnswers(best.answer, now.answer) < 0;
  return isLost && view.value === "solution" && !isOfOtherSubject.value ? record.value : undefined;
});

export function solvedOf(from: Run | undefined): Solved | undefined {
  return from?.outcomes.find((outcome): outcome is Solved => !(outcome instanceof Error));
}

/** Brings the view up to date. Equal requests get equal answers, so a sound result is kept, with all that it has gained. */
export function solve(): void {
  const shown = view.value;
  for (const [other, inputs] of Object.entries(pending.value))
    if (!isCurrent(other as View, inputs)) stop(other as View);
  const isSound = run.value?.outcomes.every(
    (outcome) => !(outcome instanceof Error || outcome.shown instanceof Error),
  );
  if (isBusy.value || (isSound && !isOutOfDate.value)) return;
  const requests = requestsOf(shown);
  start(shown, async (request) => {
    const outcomes: Run["outcomes"] = [];
    // One after another, so that none slows the others.
    for (const changes of requests) outcomes.push(await request(changes));
    return { outcomes };
  });
}

export function continueSearch(): void {
  const before = run.value;
  const earlier = solvedOf(before)?.answer;
  if (!before || !earlier || isBusy.value || isOfOtherSubject.value) return;
  const method = options.value.method === "classical" ? "classical" : "";
  start("solution", async (request) => {
    const next = await request({ method, initial: earlier.solution, seed: earlier.seed + 1 });
    if (next instanceof Error) return { ...before, key: key.value, continued: next };
    return { outcomes: [{ ...next, answer: withBestBound(next.answer, earlier) }], continued: earlier };
  });
}

export function returnTo(earlier: Run): void {
  batch(() => {
    settings.value = earlier.settings;
    runs.value = { ...runs.value, solution: { ...earlier, continued: undefined } };
  });
}

export function stop(shown: View): void {
  const { [shown]: stopped, ...others } = pending.value;
  stopped?.requests.abort();
  pending.value = others;
}

function requestsOf(shown: View): Options[] {
  if (shown === "replay") return [{ method: "learned", trace: true, initial: "" }];
  return shown === "compare" ? methods.value.map((method) => ({ method })) : [{}];
}

/** A key matters only to a result that was refused. The other views choose their own methods. */
function isCurrent(shown: View, inputs: Inputs & Partial<Run>): boolean {
  const asked = (task: Task, chosen: Options): Task =>
    withOptions(withOptions(task, chosen), requestsOf(shown)[0]);
  const needsKey = inputs.outcomes?.some((outcome) => outcome instanceof Error) ?? true;
  return (
    (!needsKey || inputs.key === key.value) &&
    isSameTask(asked(inputs.subject, inputs.settings), asked(subject.value, settings.value))
  );
}

type Requester = (changes: Options) => Promise<Solved | Error>;

async function start(
  shown: View,
  work: (request: Requester) => Promise<Pick<Run, "outcomes" | "continued">>,
): Promise<void> {
  const inputs = { subject: subject.value, settings: settings.value, key: key.value };
  const { file } = instance.value;
  const requests = new AbortController();
  pending.value = { ...pending.value, [shown]: { ...inputs, requests } };
  const found = await work((changes) =>
    outcomeOf(inputs, changes, requests.signal, file?.isPlain ? file.name : undefined).catch(
      (error: Error) => error,
    ),
  );
  if (requests.signal.aborted) return;
  batch(() => {
    const next = { ...inputs, ...found };
    stop(shown);
    runs.value = { ...runs.value, [shown]: next };
    if (shown === "solution" && isRecord(next)) record.value = next;
  });
}

async function outcomeOf(
  inputs: Inputs,
  changes: Options,
  signal: AbortSignal,
  fileName?: string,
): Promise<Solved> {
  const task = withOptions(inputs.subject, {
    ...inputs.settings,
    details: true,
    output: "",
    trace: "",
    ...changes,
  });
  const reply = await ask(task, bareKey(inputs.key), signal, fileName);
  const answered = { subject: inputs.subject, answer: reply.answer };
  return { ...reply, ...answered, shown: await inWorker("present", answered).catch((error: Error) => error) };
}

function isRecord(next: Run): boolean {
  const [best, now] = [solvedOf(record.value), solvedOf(next)];
  if (!now) return false;
  return !best || !isSameTask(best.subject, now.subject) || compareAnswers(now.answer, best.answer) <= 0;
}
