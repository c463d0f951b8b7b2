/** How the text on the page reads, kept up to date as it is typed. */
import { computed, effect, signal } from "@preact/signals";
import { inWorker } from "../reader/client.ts";
import type { Survey } from "../reader/survey.ts";
import type { Task } from "../task.ts";
import { subject } from "./inputs.ts";

const TYPING_PAUSE_MS = 150;

const latest = signal<{ of?: Task; survey: Survey }>({ survey: { columns: [] } });

export const survey = computed(() => latest.value.survey);
export const isSurveyed = computed(() => latest.value.of === subject.value);

export function surveyEachChange(): void {
  effect(() => {
    const task = subject.value;
    const timer = setTimeout(async () => {
      const found = await inWorker("survey", task).catch(() => ({ columns: [] }));
      if (task === subject.value) latest.value = { of: task, survey: found };
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
}
