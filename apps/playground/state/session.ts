/** Keeps the inputs for as long as the browser's tab lives. The API key is never stored. */
import { CATALOGUE } from "../catalogue.ts";
import { example, type Instance, instance, problem, settings, shelf, view } from "./inputs.ts";

const ENTRY = "edgewise-playground-1";

export function restoreSession(): void {
  try {
    const saved = JSON.parse(sessionStorage.getItem(ENTRY) ?? "");
    if (!Object.hasOwn(CATALOGUE, saved.problem)) throw new RangeError("This build lacks the problem.");
    problem.value = saved.problem;
    view.value = saved.view;
    settings.value = saved.settings;
    [instance.value, ...shelf.value] = saved.instances;
  } catch {
    instance.value = example();
  }
}

export function saveSessionOnLeaving(): void {
  // A phone may close a hidden tab with no other notice.
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    // The browser then asks before it leaves.
    if (!save() && [instance.value, ...shelf.value].some(({ isOwn }) => isOwn)) event.preventDefault();
  });
}

/** False if the data is too large to keep, or storage is switched off. */
function save(): boolean {
  const instances = [instance.value, ...shelf.value].map((kept): Instance => ({ ...kept, file: undefined }));
  try {
    // Or else an older state would come back as if it were the last.
    sessionStorage.removeItem(ENTRY);
    sessionStorage.setItem(ENTRY, JSON.stringify({ problem, view, settings, instances }));
    return true;
  } catch {
    return false;
  }
}
