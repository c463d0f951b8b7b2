/** Continuing a search, and keeping what it gained. */
import { batch, computed, effect, signal } from "@preact/signals";
import { compareAnswers, withBestBound } from "../standing.ts";
import { isSameTask } from "../task.ts";
import { inputs, options, settings } from "./inputs.ts";
import { isBusy, isOfOtherSubject, type Run, run, runs, show, solvedOf, start, stop } from "./runs.ts";

/** The best that the Solution view has shown for its subject. */
const record = signal<Run | undefined>(undefined);
const failed = signal<Run | undefined>(undefined);

effect(() => {
  const { solution } = runs.value;
  if (solvedOf(solution) && !beats(record.peek(), solution)) record.value = solution;
});

/** An earlier result that the one on show has not matched. */
export const betterRun = computed(() =>
  !isOfOtherSubject.value && beats(record.value, run.value) ? record.value : undefined,
);

/** Why the search could not be continued, until an input changes or it is tried again. */
export const setback = computed(() =>
  failed.value?.inputs === inputs.value ? (failed.value.outcomes[0] as Error) : undefined,
);

export function continueSearch(): void {
  const earlier = solvedOf(run.value)?.answer;
  if (!earlier || isBusy.value) return;
  const method = options.value.method === "classical" ? "classical" : "";
  failed.value = undefined;
  start("solution", [{ method, initial: earlier.solution, seed: earlier.seed + 1 }], (next) => {
    const solved = solvedOf(next);
    if (solved)
      show("solution", {
        ...next,
        earlier,
        outcomes: [{ ...solved, answer: withBestBound(solved.answer, earlier) }],
      });
    else failed.value = next;
  });
}

export function returnTo(better: Run): void {
  batch(() => {
    stop("solution");
    settings.value = better.inputs.settings;
    show("solution", { ...better, earlier: undefined });
  });
}

function beats(first: Run | undefined, second: Run | undefined): boolean {
  const [one, other] = [solvedOf(first), solvedOf(second)];
  return Boolean(
    one && other && isSameTask(one.subject, other.subject) && compareAnswers(one.answer, other.answer) < 0,
  );
}
