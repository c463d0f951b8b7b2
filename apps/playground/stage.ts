import { announce, byId, create } from "./dom.ts";
import type { Task } from "./solve.ts";
import { showComparison } from "./views/compare.ts";
import { fault } from "./views/fault.ts";
import { showReplay } from "./views/replay.ts";
import { showSolution } from "./views/solution.ts";

/** Each fills a panel, and returns a line for the toolbar. */
const VIEWS = { solution: showSolution, compare: showComparison, replay: showReplay };

export type View = keyof typeof VIEWS;

interface Shown {
  panel: HTMLElement;
  note: string;
}

const holder = byId("views");
let current:
  | { key: string; task: Task; requests: AbortController; views: Map<View, Promise<Shown>> }
  | undefined;
let wanted: Promise<Shown> | undefined;

/**
 * The last view stays, dimmed, until this one is ready. Unless `afresh`, the views of an unchanged task
 * are kept, so that a look at another one loses no search.
 */
export async function showView(view: View, task: Omit<Task, "signal">, afresh: boolean): Promise<void> {
  const key = JSON.stringify([task.problem, task.options, task.key]);
  if (afresh || current?.key !== key || current.task.source !== task.source) {
    current?.requests.abort();
    const requests = new AbortController();
    current = { key, task: { ...task, signal: requests.signal }, requests, views: new Map() };
  }
  const coming = current.views.get(view) ?? build(view, current.task);
  current.views.set(view, coming);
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
