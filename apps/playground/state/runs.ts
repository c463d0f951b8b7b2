/** Each view's result, with the inputs that it came from. A result whose inputs have changed is out of date. */
import { batch, computed, signal } from "@preact/signals";
import { type Inputs, isSound, type Outcome, outcomeOf, type Solved } from "../outcome.ts";
import { isSameTask, type Options, type Task, withOptions } from "../task.ts";
import { inputs, methods, subject, type View, view } from "./inputs.ts";

export interface Run {
  inputs: Inputs;
  /** One for each request of the view. */
  outcomes: Outcome[];
  /** The answer that a continued search set out from. */
  earlier?: Solved["answer"];
}

export const runs = signal<Partial<Record<View, Run>>>({});
const pending = signal<Partial<Record<View, { inputs: Inputs; requests: AbortController }>>>({});

export const run = computed(() => runs.value[view.value]);
export const isBusy = computed(() => pending.value[view.value] !== undefined);
export const isOutOfDate = computed(() => run.value !== undefined && !isCurrent(view.value, run.value));
/** Whether the result on show answers another question than the form now asks. */
export const isOfOtherSubject = computed(
  () => !run.value || !isSameTask(run.value.inputs.subject, subject.value),
);

export function solvedOf(from: Run | undefined): Solved | undefined {
  return from?.outcomes.find((outcome): outcome is Solved => !(outcome instanceof Error));
}

/** Brings the view up to date. A sound result that already is stays, with all that its search has gained. */
export async function solve(): Promise<void> {
  const shown = view.value;
  for (const [other, asked] of Object.entries(pending.value))
    if (!isCurrent(other as View, asked)) stop(other as View);
  if (isBusy.value || (run.value?.outcomes.every(isSound) && !isOutOfDate.value)) return;
  await start(shown, requestsOf(shown), (next) => show(shown, next));
}

/** Makes the requests one after another, so that none slows the others. `finish` is not called if they are stopped. */
export async function start(shown: View, changes: Options[], finish: (next: Run) => void): Promise<void> {
  const [asked, requests] = [inputs.value, new AbortController()];
  pending.value = { ...pending.value, [shown]: { inputs: asked, requests } };
  const outcomes: Outcome[] = [];
  for (const change of changes) outcomes.push(await outcomeOf(asked, change, requests.signal));
  if (requests.signal.aborted) return;
  batch(() => {
    stop(shown);
    finish({ inputs: asked, outcomes });
  });
}

export function stop(shown: View): void {
  const { [shown]: stopped, ...others } = pending.value;
  stopped?.requests.abort();
  pending.value = others;
}

export function show(shown: View, next: Run): void {
  runs.value = { ...runs.value, [shown]: next };
}

function requestsOf(shown: View): Options[] {
  if (shown === "replay") return [{ method: "learned", trace: true, initial: "" }];
  return shown === "compare" ? methods.value.map((method) => ({ method })) : [{}];
}

/** A key matters only until the service has answered, and the method only where the view leaves the choice. */
function isCurrent(
  shown: View,
  { inputs: then, outcomes }: { inputs: Inputs; outcomes?: Outcome[] },
): boolean {
  const taskOf = (from: Inputs): Task =>
    withOptions(from.subject, { ...from.settings, ...requestsOf(shown)[0] });
  const isAnswered = outcomes?.every((outcome) => !(outcome instanceof Error));
  return (isAnswered || then.key === inputs.value.key) && isSameTask(taskOf(then), taskOf(inputs.value));
}
