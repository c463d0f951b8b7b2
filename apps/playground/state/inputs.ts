/** All that the user has chosen, and what follows from it at once. The controls show this, and hold nothing else. */
import { computed, signal } from "@preact/signals";
import { baseOf, hasPolicy, PROBLEMS, type ProblemName } from "../../../shared/problems/index.ts";
import { METHODS, optionsOf, SOLVE_OPTIONS } from "../../../shared/solve/options.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Inputs } from "../outcome.ts";
import type { OpenedFile } from "../reader/files.ts";
import { filtered, isSet, type Options, optionsIn, type Task } from "../task.ts";

export type View = "solution" | "compare" | "replay";

/** A text, with the options that belong to it and to no other. */
export interface Instance {
  text: string;
  options: Options;
  /** What a JSON body said, as JSON, of each option when the form changed it. */
  overruled?: Record<string, string>;
  /** The user's own is never thrown away. */
  isOwn: boolean;
  /** Of the example or the file that it came from. */
  name?: string;
  /** Until the text is edited. */
  file?: OpenedFile;
}

export type Shelved = Instance & { problem: ProblemName };

export const problem = signal<ProblemName>("tsp");
export const view = signal<View>("solution");
export const instance = signal<Instance>({ text: "", options: {}, isOwn: false });
/** The user's own instances that others have replaced, the latest first. */
export const shelf = signal<Shelved[]>([]);
/** The method, model, budget and seed. */
export const settings = signal<Options>({});
export const key = signal("");

export const schemas = computed(() => optionsOf(PROBLEMS[problem.value]));

export const methods = computed(() =>
  METHODS.filter((method) => method !== "learned" || baseOf(PROBLEMS[problem.value]).policy),
);

export const views = computed((): View[] =>
  hasPolicy(problem.value) ? ["solution", "compare", "replay"] : ["solution", "compare"],
);

const text = computed(() => instance.value.text);
const bodyOptions = computed(() => optionsIn(problem.value, text.value));

/** What each control shows: the user's choice, or else what a JSON body says. */
export const options = computed(() => ({
  ...bodyOptions.value,
  ...instance.value.options,
  ...settings.value,
}));

/** The question, apart from how to solve it. Answers to the same subject can be compared and continued. */
export const subject = computed(
  (): Task => ({
    problem: problem.value,
    text: text.value,
    options: filtered(instance.value.options, (name) => Object.hasOwn(schemas.value, name)),
  }),
);

export const inputs = computed((): Inputs => {
  const { file } = instance.value;
  return {
    subject: subject.value,
    settings: settings.value,
    key: key.value,
    fileName: file?.isPlain ? file.name : undefined,
  };
});

export function setOption(name: string, value: unknown): void {
  const changed = (before: Options): Options =>
    isSet(value) || name in bodyOptions.value
      ? { ...before, [name]: value }
      : filtered(before, (other) => other !== name);
  if (Object.hasOwn(SOLVE_OPTIONS, name)) settings.value = changed(settings.value);
  else {
    const overruled = { ...instance.value.overruled, [name]: JSON.stringify(bodyOptions.value[name]) };
    instance.value = { ...instance.value, options: changed(instance.value.options), overruled };
  }
}

export function example(name = Object.keys(CATALOGUE[problem.value].examples)[0]): Instance {
  const { text, options = {} } = CATALOGUE[problem.value].examples[name]();
  return { text, options, name, isOwn: false };
}
