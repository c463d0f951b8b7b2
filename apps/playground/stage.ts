import { announce, byId, create } from "./dom.ts";
import type { View } from "./form.ts";
import type { Task } from "./solve.ts";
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
let current: { task: Task; requests: AbortController; views: Map<View, Promise<Shown>> } | undefined;
let wanted: Promise<Shown> | undefined;

/**
 * The last view stays, dimmed, until this one is ready. Unless `afresh`, it shows the last task, whose
 * views are kept, so that a look at another one loses no search.
 */
export async function showView(view: View, task: Omit<Task, "signal">, afresh: boolean): Promise<void> {
  if (afresh || !current) {
    current?.requests.abort();
    const requests = new AbortController();
    current = { task: { ...task, signal: requests.signal }, requests, views: new Map() };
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
