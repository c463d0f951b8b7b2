import { announce, button, create } from "../dom.ts";
import { readForm } from "../form.ts";
import { type Solved, solve, type Task } from "../solve.ts";
import { exportButtons } from "./exports.ts";
import { amount, figures } from "./figures.ts";
import { Picture } from "./picture.ts";

export async function showSolution(panel: HTMLElement, task: Task): Promise<string> {
  const solved = await solve(task);
  fill(panel, solved);
  return solved.drawable.description;
}

function fill(panel: HTMLElement, solved: Solved): HTMLElement {
  const { task, answer } = solved;
  const more = button("Continue search", async () => {
    if (more.ariaDisabled) return;
    // Unlike `disabled`, this keeps the keyboard's place.
    more.ariaDisabled = "true";
    announce("Searching…");
    try {
      const { budgetMs } = readForm().options;
      const next = await solve(task, {
        method: undefined,
        budgetMs,
        initial: answer.solution,
        seed: answer.seed + 1,
      });
      const hadFocus = document.activeElement === more;
      const again = fill(panel, next);
      if (hadFocus) again.focus();
      const gain = Math.abs(next.answer.objective - answer.objective);
      announce(gain > 0 ? `Better by ${amount(next, gain)}.` : "Nothing better was found this time.");
    } catch (error) {
      more.ariaDisabled = null;
      if (!task.signal.aborted) announce((error as Error).message);
    }
  });
  if (answer.optimal)
    Object.assign(more, { ariaDisabled: "true", title: "This solution is proven optimal." });
  const actions = create("div", { className: "actions" }, more, ...exportButtons(solved));
  panel.replaceChildren(figures(solved), Picture.of(solved), actions);
  return more;
}
