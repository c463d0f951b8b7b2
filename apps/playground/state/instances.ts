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
  batch(() => {
    problem.value = name;
    if (!views.value.includes(view.value)) view.value = "solution";
    settings.value = filtered(
      settings.value,
      (setting, value) =>
        setting !== "model" && (setting !== "method" || methods.value.includes(value as Method)),
    );
    const { isOwn, options } = instance.value;
    const kept = filtered(options, (option) => !FOR_ONE_PROBLEM.includes(option));
    if (kept.fields)
      kept.fields = filtered(kept.fields as Options, (role) => CATALOGUE[name].roles.includes(role));
    if (isOwn) instance.value = { ...instance.value, options: kept };
    else replace(example());
  });
  solve();
}

export function generate(kind: string, size: number): void {
  const text = CATALOGUE[problem.value].generators[kind](size, new Random(++generated));
  load({ text, options: {}, isOwn: false });
}

/** `isNew` says that nothing of the old text is left. */
export function editText(text: string, isNew: boolean): void {
  const { options, name, isOwn } = instance.value;
  if (isNew) replace({ text, options: besides(text, carriedOver()), isOwn: true });
  else
    instance.value = { text, options: besides(text, options), isOwn: true, name: isOwn ? name : undefined };
}

export async function openFile(chosen: OpenedFile): Promise<void> {
  try {
    const { file, text } = await inWorker("readFile", chosen);
    const { name, options, isOwn, file: before } = instance.value;
    const isCorrected = isOwn && name === file.name && before?.sheet === file.sheet;
    load({
      text,
      file,
      name: file.name,
      isOwn: true,
      options: besides(text, isCorrected ? options : carriedOver()),
    });
  } catch (error) {
    fileFault.value = `${chosen.name} was not opened. ${(error as Error).message}`;
  }
}

function replace(next: Instance): void {
  const before = instance.value;
  const isLost = before.isOwn && isSet(before.text) && before.text !== next.text;
  const isNextVersion = next.file !== undefined && before.file?.name === next.file.name;
  batch(() => {
    const others = shelf.value.filter(({ text }) => text !== next.text && text !== before.text);
    shelf.value = (isLost && !isNextVersion ? [before, ...others] : others).slice(0, SHELF_ROOM);
    instance.value = next;
    fileFault.value = "";
  });
}

/** The user's route or fleet serves their next text too. How the last one was read does not. */
function carriedOver(): Options {
  const { isOwn, options } = instance.value;
  const own = PROBLEMS[problem.value].contract.options;
  return filtered(options, (name) => isOwn && name !== "directed" && Object.hasOwn(own, name));
}

/** What a new text says itself has the last word. */
function besides(text: string, options: Options): Options {
  const stated = optionsIn(problem.value, text);
  return filtered(options, (name) => !(name in stated));
}
