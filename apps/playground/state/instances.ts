/** The ways in which one instance gives way to another. */
import { batch, signal } from "@preact/signals";
import { PROBLEMS, type ProblemName } from "../../../shared/problems/index.ts";
import type { Method } from "../../../shared/solve/options.ts";
import { Random } from "../../../shared/support/random.ts";
import { CATALOGUE } from "../catalogue.ts";
import { inWorker } from "../reader/client.ts";
import type { OpenedFile } from "../reader/files.ts";
import { filtered, isSet, type Options, optionsIn } from "../task.ts";
import {
  example,
  type Instance,
  instance,
  methods,
  problem,
  type Shelved,
  settings,
  shelf,
  view,
  views,
} from "./inputs.ts";
import { solve } from "./runs.ts";

const SHELF_ROOM = 3;
/** What is passed over for one problem may matter to the next. */
const FOR_ONE_PROBLEM = ["ignore", "accept"];

/** Why the last file could not be opened. */
export const fileFault = signal("");

let generated = 0;

export function load(next: Instance): void {
  replace(next);
  solve();
}

export function chooseProblem(name: ProblemName): void {
  const { isOwn, options } = instance.value;
  const kept = filtered(options, (option) => !FOR_ONE_PROBLEM.includes(option));
  if (kept.fields)
    kept.fields = filtered(kept.fields as Options, (role) => CATALOGUE[name].roles.includes(role));
  batch(() => {
    setProblem(name);
    replace(isOwn ? { ...instance.value, options: kept } : example());
  });
  solve();
}

export function goBackTo(shelved: Shelved): void {
  batch(() => {
    replace(shelved);
    if (shelved.problem !== problem.value) setProblem(shelved.problem);
  });
  solve();
}

export function generate(kind: string, size: number): void {
  const text = CATALOGUE[problem.value].generators[kind](size, new Random(++generated));
  load({ text, options: {}, isOwn: false });
}

/** `isNew` says that nothing of the old text is left. */
export function editText(text: string, isNew: boolean): void {
  const { name, isOwn } = instance.value;
  if (isNew) replace(successor(text, false));
  else instance.value = { ...successor(text, true), name: isOwn ? name : undefined };
}

export async function openFile(chosen: OpenedFile): Promise<void> {
  try {
    const { file, text } = await inWorker("readFile", chosen);
    const { name, isOwn, file: before } = instance.value;
    const isCorrected = isOwn && name === file.name && (before ?? file).sheet === file.sheet;
    load({ ...successor(text, isCorrected), file, name: file.name });
  } catch (error) {
    fileFault.value = `${chosen.name} was not opened. ${(error as Error).message}`;
  }
}

function setProblem(name: ProblemName): void {
  problem.value = name;
  if (!views.value.includes(view.value)) view.value = "solution";
  const fits = (setting: string, value: unknown): boolean =>
    setting === "method" ? methods.value.includes(value as Method) : setting !== "model";
  settings.value = filtered(settings.value, fits);
}

function replace(next: Instance): void {
  const before = instance.value;
  const isLost = before.isOwn && isSet(before.text) && before.text !== next.text;
  const isNextVersion = next.file !== undefined && before.file?.name === next.file.name;
  batch(() => {
    const others = shelf.value.filter(({ text }) => text !== next.text && text !== before.text);
    shelf.value = (
      isLost && !isNextVersion ? [{ ...before, problem: problem.value }, ...others] : others
    ).slice(0, SHELF_ROOM);
    instance.value = next;
    fileFault.value = "";
  });
}

/**
 * A corrected text keeps all options. Another keeps the user's route or fleet, but not how the last one was read.
 * An option that the text itself newly sets has the last word.
 */
function successor(text: string, isCorrected: boolean): Instance {
  const { isOwn, options, overruled = {} } = instance.value;
  const rules = PROBLEMS[problem.value].contract.options;
  const stated = optionsIn(problem.value, text);
  const stays = (name: string): boolean =>
    isCorrected
      ? !(name in stated) || JSON.stringify(stated[name]) === overruled[name]
      : !(name in stated) && isOwn && name in rules && name !== "directed";
  return { text, options: filtered(options, stays), overruled, isOwn: true };
}
