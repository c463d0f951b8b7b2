import { announce, byId, create } from "./dom.ts";
import type { View } from "./form.ts";
import type { Task } from "./solve.ts";
import type { Source } from "./source.ts";
import { showComparison } from "./views/compare.ts";
import { fault } from "./views/fault.ts";
import { showReplay } from "./views/replay.ts";
import { showSolution } from "./views/solution.ts";

/** Each fills a panel, and returns a line for the toolbar. */
const VIEWS = { solution: showSolution, compare: showComparison, replay: showReplay };

interface Shown {
  panel: HTMLElement;
  note: string;
}

const holder = byId("views");
/** The views of one instance are kept, so that a look at another one loses no search. */
let kept: { source: Source; requests: AbortController; views: Map<View, Promise<Shown>> } | undefined;
let wanted: Promise<Shown> | undefined;

/** The last view stays, dimmed, until this one is ready. */
export async function showView(view: View, task: Omit<Task, "signal">, afresh: boolean): Promise<void> {
  if (afresh || kept?.source !== task.source) {
    kept?.requests.abort();
    kept = { source: task.source, requests: new AbortController(), views: new Map() };
  }
  const coming = kept.views.get(view) ?? build(view, { ...task, signal: kept.requests.signal });
  kept.views.set(view, coming);
  wanted = coming;
  holder.ariaBusy = "true";
  announce("Solving…");
  const { panel, note } = await coming;
  if (wanted !== coming) return;
  holder.replaceChildren(panel);
  holder.ariaBusy = "false";
  announce(note);
}

async function build(view: View, task: Task): Promise<Shown> {
  const panel = create("div", { className: "panel" });
  try {
    return { panel, note: await VIEWS[view](panel, task) };
  } catch (error) {
    panel.replaceChildren(fault(error, task.source));
    return { panel, note: "" };
  }
}
