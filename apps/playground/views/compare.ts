import { CATALOGUE, METHOD_NOTES } from "../catalogue.ts";
import { create } from "../dom.ts";
import { type Solved, solve, type Task } from "../solve.ts";
import { fault } from "./fault.ts";
import { figures, percent } from "./figures.ts";
import { Picture } from "./picture.ts";

const METHODS = ["learned", "classical", "best"] as const;
/** The same tour, summed from another city, can differ by this much. */
const ROUNDING = 1e-12;

/** Asks for one method after another, so that none slows the others. */
export async function showComparison(panel: HTMLElement, task: Task): Promise<string> {
  const results: (Solved | Error)[] = [];
  for (const method of METHODS) results.push(await solve(task, { method }).catch((error: Error) => error));
  task.signal.throwIfAborted();
  const solved = results.filter((result): result is Solved => !(result instanceof Error));
  if (solved.length === 0) throw results[results.length - 1];
  const objectives = solved.map(({ answer }) => answer.objective);
  const leader = CATALOGUE[task.problem].maximises ? Math.max(...objectives) : Math.min(...objectives);

  const columns = results.map((result, at) => {
    const heading = create("h3", {}, METHODS[at]);
    const column = create(
      "article",
      { ariaLabel: METHODS[at] },
      heading,
      create("p", { className: "hint" }, METHOD_NOTES[METHODS[at]]),
    );
    if (result instanceof Error) {
      column.append(fault(result, task.source));
    } else {
      heading.append(standing(result.answer.objective, leader));
      column.append(Picture.of(result), figures(result));
    }
    return column;
  });
  panel.replaceChildren(create("div", { className: "columns" }, ...columns));
  return solved[0].drawable.description;
}

function standing(objective: number, leader: number): HTMLElement {
  const behind = Math.abs(objective - leader);
  if (behind <= ROUNDING * Math.abs(leader))
    return create("span", { className: "badge optimal" }, "unbeaten");
  return create(
    "span",
    { className: "badge" },
    leader === 0 ? "behind" : `${percent(behind / Math.abs(leader))} behind`,
  );
}
